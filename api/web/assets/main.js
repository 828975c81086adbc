import { startRouter } from "./lib/router.js";
import { startTheme } from "./lib/theme.js";
import { comparePage } from "./pages/compare.js";
import { newRunPage } from "./pages/new-run.js";
import { newSweepPage } from "./pages/new-sweep.js";
import { playPage } from "./pages/play.js";
import { runPage } from "./pages/run.js";
import { runsPage } from "./pages/runs.js";
import { sweepPage } from "./pages/sweep.js";
import { sweepsPage } from "./pages/sweeps.js";
import { watchPage } from "./pages/watch.js";

startTheme();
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
]);
