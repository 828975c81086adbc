// The README's three calls, through types generated from openapi.yaml.
// Usage: npm ci && npm run build && npm start -- [server]
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/snakeq.js";

const snakeq = createClient<paths>({ baseUrl: process.argv[2] ?? "http://localhost:8080" });

function unwrap<T>(reply: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (reply.data === undefined) throw new Error(reply.error?.detail);
  return reply.data;
}

const { id } = unwrap(await snakeq.POST("/runs", { body: { preset: "classic", max_games: 300 } }));
const run = unwrap(await snakeq.GET("/runs/{id}", { params: { path: { id }, query: { wait: "240s" } } }));
if (run.status !== "completed") throw new Error(`run ${id} is ${run.status}`);

const page = unwrap(await snakeq.GET("/runs/{id}/scores", { params: { path: { id } } }));
if (typeof page === "string") throw new Error("CSV was not asked for");
console.log(`${page.scores.length} games, best score ${Math.max(...page.scores.map((game) => game.score))}`);

const state = [0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0];
const move = unwrap(await snakeq.POST("/policy/act", { body: { policy: id, state } }));
if ("results" in move) throw new Error("one state should give one move");
console.log(`${move.policy} goes ${move.action}, with Q-values ${move.q_values?.join(", ")}`);
