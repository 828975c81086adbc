// Command client calls a server through the Go client that oapi-codegen generates from openapi.yaml.
// .ci/goclient generates that client beside this file, and runs it.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
)

func main() {
	ctx, c := context.Background(), must(NewClientWithResponses(os.Args[1]))

	// This compiles only while seeds and steps are 64 bits wide on every platform.
	var seed, steps int64 = 1<<53 - 1, 1 << 39
	created := must(c.CreateRunWithResponse(ctx, RunRequest{Preset: new(RunRequestPreset("classic")), Seed: &seed, MaxSteps: &steps, MaxGames: new(20)}))
	expect(created.JSON201 != nil, created.Body)
	ended := must(c.GetRunWithResponse(ctx, created.JSON201.Id, &GetRunParams{Wait: new("5m")}))
	run := ended.JSON200
	expect(run != nil && run.Status == "completed" && *run.Config.Seed == seed && *run.Config.MaxSteps == steps, ended.Body)

	evaluated := must(c.EvaluateWithResponse(ctx, EvaluateRequest{Policy: &run.Id, Games: new(1)}))
	expect(evaluated.JSON200 != nil, evaluated.Body)
	seed = evaluated.JSON200.Seed // drawn by the server

	started := must(c.CreateGameWithResponse(ctx, GameRequest{Policy: &run.Id, Seed: &seed, EvaluationGame: new(1)}))
	expect(started.JSON201 != nil, started.Body)
	acted := must(c.ActWithResponse(ctx, ActRequest{Board: &started.JSON201.Board}))
	expect(acted.JSON200 != nil && len(*must(acted.JSON200.AsActReply()).QValues) == 3, acted.Body)
	stepped := must(c.StepGameWithResponse(ctx, started.JSON201.Id, StepRequest{Steps: new(100_000)}))
	expect(stepped.JSON200 != nil && stepped.JSON200.Steps == evaluated.JSON200.Steps, stepped.Body)

	refused := must(c.CreateRunWithResponse(ctx, RunRequest{LearningRate: new(0.0)}))
	expect(refused.ApplicationproblemJSON422 != nil && *refused.ApplicationproblemJSON422.Field == "learning_rate", refused.Body)
	fmt.Println("the generated client trained a run, and replayed its evaluation with the seed", seed)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func expect(ok bool, reply []byte) {
	if !ok {
		log.Panicf("unexpected reply: %s", reply)
	}
}
