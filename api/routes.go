package api

import (
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

func (s *server) routes() chi.Router {
	r := chi.NewRouter()
	r.Use(s.track, s.check(s.guardHost), s.allowOrigins, s.check(s.guardOrigin), routeByPlainPath, middleware.GetHead)
	r.NotFound(s.serve(noSuchPath))
	r.MethodNotAllowed(s.serve(wrongMethod(r)))

	// These hold nothing private, and a page must load before it can ask for the token.
	r.Get("/", s.serve(serveDashboard))
	r.Get("/assets/*", s.serve(serveDashboard))
	r.Get("/docs", s.serve(serveDocs))
	r.Get("/docs/*", s.serve(serveDocs))
	r.Get("/openapi.yaml", s.serve(s.getSpec))
	r.Get("/healthz", s.serve(s.getHealth))

	r.Group(func(r chi.Router) {
		r.Use(s.check(s.guardToken))
		r.Get("/metrics", s.metrics.handler.ServeHTTP)
		r.Get("/presets", s.call(listPresets))

		r.Post("/runs", s.call(s.createRun))
		r.Post("/runs/resolve", s.call(s.previewRun))
		r.Get("/runs", s.call(s.listRuns, "status", "sweep", "q", "after", "limit"))
		r.Get("/runs/{id}", s.call(s.getRun, "wait"))
		r.Delete("/runs/{id}", s.call(s.deleteRun))
		r.Post("/runs/{id}/stop", s.call(s.stopRun))
		r.Post("/runs/{id}/resume", s.call(s.resumeRun))
		r.Get("/runs/{id}/scores", s.call(s.listScores, "after", "limit", "format"))
		r.Get("/runs/{id}/curve", s.call(s.getCurve, "points"))
		r.Get("/runs/{id}/diagnostics", s.call(s.getDiagnostics, "points", "format"))
		r.Get("/runs/{id}/checkpoints", s.call(s.listCheckpoints))
		r.Get("/runs/{id}/events", s.call(s.streamEvents))

		r.Post("/policy/act", s.call(s.act))
		r.Post("/policy/evaluate", s.call(s.evaluate))
		r.Post("/policy/compare", s.call(s.compare))
		r.Get("/policies", s.call(s.listPolicies))
		r.Get("/policies/{name}", s.call(s.getPolicy))
		r.Put("/policies/{name}", s.call(s.savePolicy))
		r.Delete("/policies/{name}", s.call(s.deletePolicy))
		r.Put("/policies/{name}/weights", s.call(s.importWeights, "inputs", "actions"))
		r.Get("/policies/{name}/weights", s.call(s.exportWeights, "format"))
		r.Get("/policies/{name}/game.gif", s.call(s.drawGame, "seed", "evaluation_game", "width", "height"))

		r.Post("/games", s.call(s.createGame))
		r.Get("/games/{id}", s.call(s.getGame, "explain"))
		r.Patch("/games/{id}", s.call(s.switchGamePolicy))
		r.Delete("/games/{id}", s.call(s.deleteGame))
		r.Post("/games/{id}/step", s.call(s.stepGame))

		r.Post("/envs", s.call(s.createEnvs))
		r.Get("/envs/{id}", s.call(s.getEnvs))
		r.Delete("/envs/{id}", s.call(s.deleteEnvs))
		r.Post("/envs/{id}/step", s.call(s.stepEnvs, "moves"))
		r.Post("/envs/{id}/stream", s.call(s.streamEnvs, "moves"))
		r.Post("/envs/{id}/reset", s.call(s.resetEnvs))
		r.Get("/envs/{id}/boards", s.call(s.getEnvsBoards))

		r.Post("/sweeps", s.call(s.createSweep))
		r.Post("/sweeps/resolve", s.call(s.previewSweep))
		r.Get("/sweeps", s.call(s.listSweeps, "after", "limit"))
		r.Get("/sweeps/{id}", s.call(s.getSweep, "format", "wait"))
		r.Delete("/sweeps/{id}", s.call(s.deleteSweep))
		r.Post("/sweeps/{id}/stop", s.call(s.stopSweep))
		r.Post("/sweeps/{id}/resume", s.call(s.resumeSweep))
		r.Post("/sweeps/{id}/seeds", s.call(s.addSweepSeeds))

		r.Get("/workers", s.call(s.listWorkers))
		r.Put("/workers/{name}", s.call(s.joinWorker))
		r.Delete("/workers/{name}", s.call(s.removeWorker))
		r.Post("/attempts", s.call(s.claimRun))
		r.Post("/attempts/{id}/reports", s.call(s.deliverReports))
	})
	return r
}
