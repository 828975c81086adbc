import { report } from "./lib/dialogs.js";
import { startRouter } from "./lib/router.js";
import { startTheme } from "./lib/theme.js";
import { ignoreSecondClicks } from "./lib/widgets.js";
import { comparePage } from "./pages/compare.js";
import { evaluationPage } from "./pages/evaluation.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { newRunPage } from "./pages/new-run.js";
import { newSweepPage } from "./pages/new-sweep.js";
import { playPage } from "./pages/play.js";
import { policiesPage } from "./pages/policies.js";
import { runPage } from "./pages/run.js";
import { runsPage } from "./pages/runs.js";
import { sweepPage } from "./pages/sweep.js";
import { sweepsPage } from "./pages/sweeps.js";
import { watchPage } from "./pages/watch.js";
import { offerWorkersPage, workersPage } from "./pages/workers.js";

startTheme();
ignoreSecondClicks();
startRouter([
  { pattern: /^\/?$/, section: "watch", title: "Watch", page: watchPage },
  { pattern: /^\/play$/, section: "play", title: "Play", page: playPage },
  { pattern: /^\/runs$/, section: "runs", title: "Runs", page: runsPage },
  { pattern: /^\/runs\/new$/, section: "runs", title: "New run", page: newRunPage },
  { pattern: /^\/runs\/([\w-]+)$/, section: "runs", title: "Run", page: runPage },
  { pattern: /^\/compare$/, section: "runs", title: "Compare runs", page: comparePage },
  { pattern: /^\/sweeps$/, section: "sweeps", title: "Sweeps", page: sweepsPage },
  { pattern: /^\/sweeps\/new$/, section: "sweeps", title: "New sweep", page: newSweepPage },
  { pattern: /^\/sweeps\/([\w-]+)$/, section: "sweeps", title: "Sweep", page: sweepPage },
  { pattern: /^\/policies$/, section: "policies", title: "Policies", page: policiesPage },
  { pattern: /^\/evaluation$/, section: "policies", title: "Evaluation", page: evaluationPage },
  { pattern: /^\/leaderboard$/, section: "leaderboard", title: "Leaderboard", page: leaderboardPage },
  { pattern: /^\/workers$/, section: "workers", title: "Workers", page: workersPage },
]);
offerWorkersPage().catch(report);
