openapi: 3.1.0
info:
  title: snakeq
  version: 0.1.0
  summary: Train a deep Q-network to play Snake, then ask it for moves.
  description: |
    Start a run with `POST /runs`, follow its scores, and pass its id as the `policy` of `POST /policy/act`.

    - A JSON body is read as JSON whatever its `Content-Type`. An empty body is `{}`, and a field set to `null` is omitted.
    - `300.0` and `1e6` are whole numbers. Enum values are read in any letter case.
    - An unknown field or query parameter is refused by name. Every error is an RFC 9457 problem.
    - Zero is a value: `"seed": 0` is seed 0. An omitted seed is drawn, then reported.
    - Cells are `[x, y]`, with the origin at the top left and y pointing down.
    - A server started with a token wants `Authorization: Bearer <token>` on every call that is not marked as open.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: .
    description: The server that serves this document.
security:
  - {}
  - bearer: []
tags:
  - {name: runs, description: 'Training runs, with their scores and checkpoints.'}
  - {name: policies, description: 'Ask a trained network for moves, evaluate it, name it, import or export it.'}
  - {name: games, description: 'Live games, stepped by the caller or by a policy.'}
  - {name: envs, description: 'Batches of games, for training or judging an agent in another program.'}
  - {name: sweeps, description: A grid of settings trained on several seeds and ranked.}
  - {name: workers, description: 'Other machines that train the runs of a server with --temporal. Only `snakeq worker` needs more than the list, and its calls may change with any version.'}
  - {name: service, description: The server itself.}

paths:
  /presets:
    get:
      tags: [runs]
      operationId: listPresets
      summary: List the presets, observations and settings
      responses:
        '200':
          description: Everything needed to build a form that starts a run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PresetList'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        default: {$ref: '#/components/responses/Problem'}

  /runs:
    post:
      tags: [runs]
      operationId: createRun
      summary: Start a run
      description: The run trains at once if a core is free, and otherwise waits in the queue.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RunRequest'}
            example: {preset: classic, max_games: 300}
      responses:
        '201':
          description: The new run.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [runs]
      operationId: listRuns
      summary: List runs, newest first
      parameters:
        - {name: status, in: query, description: Only runs with this status., schema: {$ref: '#/components/schemas/Status'}}
        - {name: sweep, in: query, description: Only the runs of this sweep., schema: {type: string}}
        - {name: q, in: query, description: Only runs whose name or id or preset contains this text in any letter case., schema: {type: string}}
        - {$ref: '#/components/parameters/AfterID'}
        - {$ref: '#/components/parameters/PageLimit'}
      responses:
        '200':
          description: One page of runs.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunList'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/resolve:
    post:
      tags: [runs]
      operationId: resolveRun
      summary: See every setting that a request for a run would get
      description: It takes the body of `POST /runs`, refuses what that would refuse, and creates nothing.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RunRequest'}
            example: {preset: spatial, width: 32, height: 32}
      responses:
        '200':
          description: The settings.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ResolvedRun'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [runs]
      operationId: getRun
      summary: Read a run
      parameters:
        - name: wait
          in: query
          description: Holds the reply until the run ends or this time is up, at most an hour. A bare number is seconds.
          schema: {type: string, examples: [60s]}
      responses:
        '200':
          description: The run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [runs]
      operationId: deleteRun
      summary: Delete a run with its scores and checkpoints
      description: Stop it first. Policies saved from it under a name remain.
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/stop:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [runs]
      operationId: stopRun
      summary: Stop a run
      description: Answers once the run's state is on disk, or with 503 if the disk refuses it. Harmless to repeat.
      responses:
        '200':
          description: The run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/resume:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [runs]
      operationId: resumeRun
      summary: Continue a run exactly where it ended
      description: A completed run needs a larger budget.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ResumeRequest'}
            example: {max_games: 600}
      responses:
        '200':
          description: The run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/scores:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [runs]
      operationId: listScores
      summary: Read the score of every training game
      description: Training games include exploratory moves and practice boards. Judge a policy by its evaluations.
      parameters:
        - {name: after, in: query, description: Only games with a higher number., schema: {type: integer, format: int64, minimum: 0, default: 0}}
        - {name: limit, in: query, description: Games in a page. CSV has no limit unless one is given., schema: {type: integer, minimum: 1, maximum: 10000, default: 1000}}
        - {$ref: '#/components/parameters/TableFormat'}
      responses:
        '200':
          description: One page of scores, or all of them as CSV.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScoreList'}
            text/csv:
              schema: {type: string}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/curve:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [runs]
      operationId: getCurve
      summary: Read the training scores in buckets
      description: Only whole games on the target board count, so practice boards and games that began midway do not distort it.
      parameters:
        - {name: points, in: query, description: The most buckets to return., schema: {type: integer, minimum: 1, maximum: 2000, default: 500}}
      responses:
        '200':
          description: Buckets across the whole run, in order.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Curve'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/diagnostics:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [runs]
      operationId: getDiagnostics
      summary: Read the loss, TD error, Q-values, epsilon and learning rate over a run
      parameters:
        - {name: points, in: query, description: The most points to return., schema: {type: integer, minimum: 1, maximum: 2000, default: 500}}
        - {$ref: '#/components/parameters/TableFormat'}
      responses:
        '200':
          description: Points across the whole run, in order.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Diagnostics'}
            text/csv:
              schema: {type: string}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/checkpoints:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [runs]
      operationId: listCheckpoints
      summary: List a run's checkpoints
      responses:
        '200':
          description: The checkpoints that are kept, oldest first.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CheckpointList'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /runs/{id}/events:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [runs]
      operationId: streamEvents
      summary: Follow a run as server-sent events
      description: |
        | Event | Data | When |
        | --- | --- | --- |
        | `status` | a Run | first of all, and whenever the status changes |
        | `progress` | a Run | a few times a second while it trains |
        | `checkpoint` | a Checkpoint | once it is stored |
        | `diagnostics` | a DiagnosticsPoint | while it learns, covering the time since the one before |

        The stream ends after a `status` of `stopped`, `completed` or `failed`. A slow listener misses events and never slows the run.
        That last event has an `id`. An `EventSource` sends it back when it reconnects, and stops at the 204 that it gets.
      parameters:
        - {name: Last-Event-ID, in: header, description: The `id` of the status that ended an earlier stream., schema: {type: string}}
      responses:
        '200':
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
        '204': {description: The caller has already had the status that ended this run.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /policy/act:
    post:
      tags: [policies]
      operationId: act
      summary: Ask a policy for its move
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ActRequest'}
            examples:
              board:
                value: {board: {width: 20, height: 20, snake: [[10, 10], [9, 10], [8, 10]], food: [3, 4]}, explain: true}
              state:
                value: {policy: classic, state: [0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0]}
      responses:
        '200':
          description: One decision for `board` or `state`; `results` for `boards` or `states`.
          content:
            application/json:
              schema:
                oneOf:
                  - {$ref: '#/components/schemas/ActReply'}
                  - {$ref: '#/components/schemas/ActBatchReply'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /policy/evaluate:
    post:
      tags: [policies]
      operationId: evaluate
      summary: Play greedy games and summarise them
      description: Ends when the caller hangs up. Evaluations and runs take turns on the cores.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EvaluateRequest'}
            example: {policy: classic, games: 200, seed: 1}
      responses:
        '200':
          description: The evaluation.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EvaluateReply'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /policy/compare:
    post:
      tags: [policies]
      operationId: compare
      summary: Rank policies and bots on the same games
      description: Ranks by wins, then score, then moves, and says which gaps are more than chance. Ends when the caller hangs up.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CompareRequest'}
            example: {policies: [spatial, 'bot:shortcut', 'bot:lanes'], games: 100, seed: 1, width: 10, height: 10}
      responses:
        '200':
          description: The ranking.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Comparison'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /policies:
    get:
      tags: [policies]
      operationId: listPolicies
      summary: List the built-in policies, the saved ones and the hand-written bots
      responses:
        '200':
          description: The policies.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PolicyList'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        default: {$ref: '#/components/responses/Problem'}

  /policies/{name}:
    parameters:
      - {$ref: '#/components/parameters/PolicyName'}
    get:
      tags: [policies]
      operationId: getPolicy
      summary: Describe any learned policy
      responses:
        '200':
          description: The policy.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Policy'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [policies]
      operationId: savePolicy
      summary: Keep a copy of a policy under a name
      description: The copy outlives its run, and replaces what the name held. Built-in names cannot be replaced.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SavePolicyRequest'}
      responses:
        '200':
          description: The saved policy, which replaced another.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Policy'}
        '201':
          description: The saved policy, under a new name.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Policy'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [policies]
      operationId: deletePolicy
      summary: Delete a saved policy
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}

  /policies/{name}/weights:
    parameters:
      - {$ref: '#/components/parameters/PolicyName'}
    put:
      tags: [policies]
      operationId: importWeights
      summary: Import a safetensors, PyTorch or Stable-Baselines3 file
      description: >-
        A chain of linear layers with ReLU, as safetensors, a PyTorch .pth or a Stable-Baselines3 DQN archive. The input width, or the
        file's metadata, selects the observation. A file that declares no order, and plays far better under another common one, is
        refused with the parameters to pass.
      parameters:
        - {name: inputs, in: query, description: "The order of the file's inputs, as names from GET /presets with commas between them. The stored policy is in snakeq's order.", schema: {type: string}}
        - {name: actions, in: query, description: "The order of the file's three outputs.", schema: {type: string, examples: ['left,straight,right']}}
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        '200':
          description: The saved policy, which replaced another.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Policy'}
        '201':
          description: The saved policy, under a new name.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Policy'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [policies]
      operationId: exportWeights
      summary: Export any learned policy
      parameters:
        - {name: format, in: query, description: The file format., schema: {type: string, enum: [safetensors, onnx], default: safetensors}}
      responses:
        '200':
          description: The file.
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /policies/{name}/game.gif:
    parameters:
      - {$ref: '#/components/parameters/PolicyName'}
    get:
      tags: [policies]
      operationId: drawGame
      summary: Draw a game of any policy or bot as an animated GIF
      description: >-
        It is the game that `POST /games` deals for the same four values. A game of under 2,000 moves has a frame for each. A longer one
        has its first and last 40 moves one by one, and a time lapse between them. A game is cut short at 5,000,000 moves.
      parameters:
        - {name: seed, in: query, schema: {$ref: '#/components/schemas/Seed'}}
        - {name: evaluation_game, in: query, schema: {$ref: '#/components/schemas/EvaluationGame'}}
        - {name: width, in: query, description: That of the policy's own board unless given., schema: {$ref: '#/components/schemas/Side'}}
        - {name: height, in: query, description: That of the policy's own board unless given., schema: {$ref: '#/components/schemas/Side'}}
      responses:
        '200':
          description: The picture.
          headers:
            Content-Location: {description: 'The relative address of this very picture, with its seed and what the policy resolved to.', schema: {type: string}}
          content:
            image/gif:
              schema: {type: string, format: binary}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /games:
    post:
      tags: [games]
      operationId: createGame
      summary: Start a game
      description: Games live in memory, are capped in number and in the weights that they hold, and expire when idle. At a cap, ended games make room.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GameRequest'}
            example: {width: 10, height: 10, seed: 1}
      responses:
        '201':
          description: The new game.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}

  /games/{id}:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [games]
      operationId: getGame
      summary: Read a game
      parameters:
        - {name: explain, in: query, description: Adds `next`., schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The game.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [games]
      operationId: switchGamePolicy
      summary: Hand a game to another policy
      description: A game keeps the weights that its policy resolved to. To follow a run, send `<run>@latest` again after each checkpoint.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SwitchPolicyRequest'}
      responses:
        '200':
          description: The game.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [games]
      operationId: deleteGame
      summary: Delete a game
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /games/{id}/step:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [games]
      operationId: stepGame
      summary: Make a move, or let the policy make some
      description: A request that is refused, or whose caller hangs up before its moves are made, leaves the game as it was.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StepRequest'}
            examples:
              action: {value: {action: left}}
              direction: {value: {direction: up}}
              policy: {value: {steps: 100, trace: true}}
      responses:
        '200':
          description: The game after the move.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Step'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /envs:
    post:
      tags: [envs]
      operationId: createEnvs
      summary: Start a batch of games
      description: 'Batches live in memory, are capped in number and memory, and expire when idle. `Accept: application/octet-stream` gets the binary form of any reply that has states.'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EnvsRequest'}
            example: {count: 4, width: 10, height: 10, observation: flags, seed: 1}
      responses:
        '201':
          description: The new batch, with its first states.
          headers:
            Location: {$ref: '#/components/headers/Location'}
            State-Shape: {description: 'With a binary reply, the shape of one state, such as 11 or 4,20,20.', schema: {type: string}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Envs'}
            application/octet-stream:
              schema: {$ref: '#/components/schemas/BinaryTimestep'}
        '400': {$ref: '#/components/responses/Malformed'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}

  /envs/{id}:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [envs]
      operationId: getEnvs
      summary: Get a batch, with what its last step gave
      responses:
        '200':
          description: The batch. It has `evaluation` once every game of an evaluation has ended.
          headers:
            State-Shape: {description: 'With a binary reply, the shape of one state, such as 11 or 4,20,20.', schema: {type: string}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Envs'}
            application/octet-stream:
              schema: {$ref: '#/components/schemas/BinaryTimestep'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [envs]
      operationId: deleteEnvs
      summary: Delete a batch
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /envs/{id}/step:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [envs]
      operationId: stepEnvs
      summary: Make one move in every game
      description: A refused request steps nothing.
      parameters:
        - {name: moves, in: query, description: What the bytes of a binary body are., schema: {type: string, enum: [actions, directions]}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EnvsStepRequest'}
            example: {actions: [0, 1, 2, 0]}
          application/octet-stream:
            schema: {type: string, format: binary, description: 'One byte for each game: an action''s index, or with `moves=directions` 0 to 3 for up, right, down and left.'}
      responses:
        '200':
          description: What the moves gave.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Timestep'}
            application/octet-stream:
              schema: {$ref: '#/components/schemas/BinaryTimestep'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /envs/{id}/stream:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [envs]
      operationId: streamEnvs
      summary: Turn the connection over to steps, which spares each the cost of a request
      description: >-
        Send the headers `Connection: Upgrade` and `Upgrade: snakeq-steps`. After the 101, a step is a count of games and then one byte
        for each. Its answer is a status, a length and that many bytes: a BinaryTimestep with the status 200, and otherwise a Problem.
        The count, the status and the length are little-endian 32-bit numbers.
      parameters:
        - {name: moves, in: query, description: What the bytes of a step are., schema: {type: string, enum: [actions, directions]}}
      responses:
        '101':
          description: The connection now takes steps.
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /envs/{id}/reset:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [envs]
      operationId: resetEnvs
      summary: Replace all the games, or some
      description: The games of an evaluation cannot be reset.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EnvsResetRequest'}
            example: {seed: 2}
      responses:
        '200':
          description: The batch's states.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Timestep'}
            application/octet-stream:
              schema: {$ref: '#/components/schemas/BinaryTimestep'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /envs/{id}/boards:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [envs]
      operationId: getEnvsBoards
      summary: Get the board of every game
      responses:
        '200':
          description: The boards, each with its heading.
          content:
            application/json:
              schema:
                type: object
                required: [boards]
                properties:
                  boards: {type: array, items: {$ref: '#/components/schemas/Board'}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /sweeps:
    post:
      tags: [sweeps]
      operationId: createSweep
      summary: Queue a run for every combination of settings and seed
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SweepRequest'}
            example: {base: {preset: classic, max_games: 300}, grid: {gamma: [0.8, 0.9, 0.99]}, seeds: [1, 2, 3]}
      responses:
        '201':
          description: The new sweep.
          headers:
            Location: {$ref: '#/components/headers/Location'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Sweep'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [sweeps]
      operationId: listSweeps
      summary: List sweeps, newest first
      parameters:
        - {$ref: '#/components/parameters/AfterID'}
        - {$ref: '#/components/parameters/PageLimit'}
      responses:
        '200':
          description: The sweeps.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SweepList'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /sweeps/resolve:
    post:
      tags: [sweeps]
      operationId: resolveSweep
      summary: Show what a sweep would train
      description: Takes the body of `POST /sweeps`, and creates nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SweepRequest'}
            example: {base: {preset: classic}, grid: {gamma: [0.8, 0.9]}}
      responses:
        '200':
          description: The combinations and the number of runs.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SweepPreview'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /sweeps/{id}:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    get:
      tags: [sweeps]
      operationId: getSweep
      summary: Read a sweep and its ranking
      parameters:
        - name: wait
          in: query
          description: Holds the reply until every run has ended or this time is up, at most an hour. A bare number is seconds.
          schema: {type: string, examples: [60s]}
        - {$ref: '#/components/parameters/TableFormat'}
      responses:
        '200':
          description: The sweep, or its ranking as CSV.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Sweep'}
            text/csv:
              schema: {type: string}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [sweeps]
      operationId: deleteSweep
      summary: Delete a sweep and its runs
      description: Stop it first.
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}

  /sweeps/{id}/seeds:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [sweeps]
      operationId: addSweepSeeds
      summary: Train every combination on more seeds
      description: Each new run repeats the config and starting weights of its combination's latest run.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SeedsRequest'}
            example: {seeds: [4, 5]}
      responses:
        '200':
          description: The sweep.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Sweep'}
        '400': {$ref: '#/components/responses/Malformed'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}

  /sweeps/{id}/stop:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [sweeps]
      operationId: stopSweep
      summary: Stop every run of a sweep
      responses:
        '200':
          description: The sweep.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Sweep'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /sweeps/{id}/resume:
    parameters:
      - {$ref: '#/components/parameters/ID'}
    post:
      tags: [sweeps]
      operationId: resumeSweep
      summary: Continue the stopped runs of a sweep
      responses:
        '200':
          description: The sweep.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Sweep'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}

  /workers:
    get:
      tags: [workers]
      operationId: listWorkers
      summary: List the workers
      responses:
        '200':
          description: The workers by name. One with no run leaves the list after 15 seconds of silence.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WorkerList'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        default: {$ref: '#/components/responses/Problem'}

  /workers/{name}:
    parameters:
      - {name: name, in: path, required: true, description: The worker's name., schema: {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$'}}
    put:
      tags: [workers]
      operationId: joinWorker
      summary: Join the list, or stay on it
      description: The server refuses a worker whose numerics or formats differ from its own, and any worker unless it uses Temporal.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WorkerIntroduction'}
      responses:
        '200':
          description: Where to poll for runs.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TaskQueue'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/AtCapacity'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [workers]
      operationId: removeWorker
      summary: Leave the list
      description: This does not stop a worker. One that is still running joins again.
      responses:
        '204': {description: The worker is off the list.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /attempts:
    post:
      tags: [workers]
      operationId: claimRun
      summary: Take the run that Temporal gave to this worker
      description: From then on the server refuses the reports of every earlier attempt at the run. A 404 means that the run needs no more training.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Claim'}
      responses:
        '200':
          description: The attempt's id, and the run's settings, starting weights and last snapshot, in snakeq's own format.
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /attempts/{id}/reports:
    parameters:
      - {name: id, in: path, required: true, description: The attempt's id., schema: {type: string}}
    post:
      tags: [workers]
      operationId: deliverReports
      summary: Store what an attempt has produced
      description: The body may be 64 MiB larger than the memory that the run needs. A 409 means that the attempt has lost its run.
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        '200':
          description: All of it was taken.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Receipt'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /healthz:
    get:
      tags: [service]
      operationId: getHealth
      summary: Check that the server is up and can write to its database (open)
      security: []
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Problem'}

  /metrics:
    get:
      tags: [service]
      operationId: getMetrics
      summary: Read the Prometheus metrics
      responses:
        '200':
          description: The metrics.
          content:
            text/plain:
              schema: {type: string}
        '401': {$ref: '#/components/responses/Unauthorized'}
        default: {$ref: '#/components/responses/Problem'}

  /openapi.yaml:
    get:
      tags: [service]
      operationId: getSpec
      summary: Read this document (open)
      security: []
      responses:
        '200':
          description: This document.
          content:
            application/yaml: {}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

  /docs:
    get:
      tags: [service]
      operationId: getDocs
      summary: Browse this document, offline (open)
      security: []
      responses:
        '200':
          description: The page.
          content:
            text/html: {}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

  /:
    get:
      tags: [service]
      operationId: getDashboard
      summary: Open the dashboard (open)
      security: []
      responses:
        '200':
          description: The page.
          content:
            text/html: {}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: The token that the server was started with. A server on loopback needs none.

  headers:
    Location:
      description: The path of what was created, from the root of the API.
      schema: {type: string}

  parameters:
    ID: {name: id, in: path, required: true, schema: {type: string}}
    PolicyName:
      name: name
      in: path
      required: true
      description: A saved policy's name. GET also takes every other way to name a policy.
      schema: {$ref: '#/components/schemas/PolicyRef'}
    AfterID: {name: after, in: query, description: The `next_after` of the previous page., schema: {type: string}}
    PageLimit: {name: limit, in: query, description: Entries in a page., schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    TableFormat: {name: format, in: query, description: The reply's format., schema: {type: string, enum: [json, csv], default: json}}

  responses:
    Malformed:
      description: The body is not well-formed JSON.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Unauthorized:
      description: The bearer token is missing or wrong.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Forbidden:
      description: The request came from the page of an origin that is not allowed, or named a foreign host.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    NotFound:
      description: No such run, checkpoint, policy, game or sweep.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Conflict:
      description: Not possible in the present state.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    TooLarge:
      description: The body is over the limit.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Invalid:
      description: A field or query parameter is unknown or has a value that is not allowed.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    AtCapacity:
      description: The server holds as many of these as it may, or has no memory free for a large body or reply. Try again later.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Unavailable:
      description: The server is shutting down, or cannot write to its database.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Problem:
      description: Any other error, such as 401 for a missing token, 403 for a page of another origin or 429 for a large request that found no room.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  schemas:
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, examples: ['about:blank']}
        title: {type: string}
        status: {type: integer, format: int32}
        detail: {type: string, description: 'The field, what was wrong with it and what is allowed.'}
        field: {type: string, description: 'The offending field or query parameter, such as `gamma` or `boards[2].snake`.'}
        errors:
          type: array
          description: Present with `field`. Every wrong field that was found, beginning with that one.
          items:
            type: object
            required: [field, detail]
            properties:
              field: {type: string}
              detail: {type: string}

    Health:
      type: object
      required: [status, version]
      properties:
        status: {type: string, enum: [ok]}
        version: {type: string}

    Cell:
      type: array
      description: '`[x, y]`'
      items: {type: integer, format: int32}
      minItems: 2
      maxItems: 2
    Food:
      type: [array, 'null']
      description: The food's cell, or null once the board is full.
      items: {type: integer, format: int32}
      minItems: 2
      maxItems: 2
    Side: {type: integer, minimum: 4, maximum: 64}
    Seed: {type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: Drawn and reported when omitted.}
    EvaluationGame: {type: integer, minimum: 1, maximum: 10000, description: "The number of a game in the evaluation that has this `seed`, width and height."}
    Action: {type: string, enum: [straight, right, left], description: 'Relative to the heading; indices 0, 1 and 2.'}
    Direction: {type: string, enum: [up, right, down, left]}
    Outcome:
      type: string
      enum: [wall, body, won, stalled]
      description: '`stalled` is more than 100 moves per segment since the last food.'
    ObservationName: {type: string, enum: [spatial, grid, flags, rays]}
    PresetName: {type: string, enum: [spatial, grid, classic, rays]}
    Status: {type: string, enum: [queued, running, stopped, completed, failed]}
    PolicyRef:
      type: string
      description: >-
        A run's id (its best evaluated checkpoint, else its latest), `<run>@latest`, `<run>@best`, `<run>@<number>`, or a saved
        policy's name. Each preset has a built-in policy of its name. Where it may be omitted, it is `spatial`. Wherever a policy
        plays a board it may also be a hand-written bot from `GET /policies`, such as `bot:greedy`.
    ResolvedPolicy: {type: string, description: 'What the policy resolved to: a name, or `<run>@<number>`.'}
    QValues:
      type: array
      description: For straight, right and left. A bot has none.
      items: {type: number, format: double}
      minItems: 3
      maxItems: 3
    Interval:
      type: array
      description: 'A 95% confidence interval, `[low, high]`.'
      items: {type: number, format: double}
      minItems: 2
      maxItems: 2
    Board:
      type: object
      required: [width, height, snake, food]
      additionalProperties: false
      properties:
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        snake:
          type: array
          description: Head first. The last cell may be repeated, as many games do after a meal. Each repeat keeps the tail in place for one move.
          items: {$ref: '#/components/schemas/Cell'}
          minItems: 1
          maxItems: 4096
        food: {$ref: '#/components/schemas/Food'}
        steps_since_food: {type: integer, format: int32, minimum: 0}
        heading:
          $ref: '#/components/schemas/Direction'
          description: A snake of one cell needs it. A longer one shows its heading by its first two cells, and this must agree with them.

    Config:
      type: object
      description: Every setting of a run. `GET /presets` gives each preset's values and each setting's bounds.
      properties:
        # Written from config.Config by: go test ./api -run TestSpecHasEverySetting -update
        preset: {type: string, enum: [spatial, grid, classic, rays], description: "The recipe that supplies every setting not given."}
        start_from: {type: string, description: "A policy to go on from. It supplies its weights, network, board, discount and rewards, and the run begins by playing it."}
        seed: {type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: "Decides the first weights, the food and the exploration."}
        width: {type: integer, minimum: 4, maximum: 64, description: "Width of the target board, on which the run is evaluated."}
        height: {type: integer, minimum: 4, maximum: 64, description: "Height of the target board."}
        max_games: {type: integer, minimum: 0, maximum: 1000000000, description: "The run completes after this many games; 0 for no such limit."}
        max_steps: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: "The run completes after this many moves, rounded up to a whole round; 0 for no such limit."}
        observation: {type: string, enum: [spatial, grid, flags, rays], description: "What the network sees."}
        hidden: {type: array, items: {type: integer, minimum: 1, maximum: 4096}, description: "Widths of the hidden layers, each followed by a ReLU."}
        dueling: {type: boolean, description: "Learn a value and three advantages in place of three Q-values (dueling DQN). The policy has them folded into one plain layer."}
        blind_to: {type: array, items: {type: string}, description: "Values of the observation to hide. A name without its move, such as same_lane, means all three."}
        reward_food: {type: number, format: double, minimum: -1000, maximum: 1000, description: "Paid for food."}
        reward_death: {type: number, format: double, minimum: -1000, maximum: 1000, description: "Paid for a crash."}
        reward_move: {type: number, format: double, minimum: -1000, maximum: 1000, description: "Paid for every move, beside the other rewards."}
        reward_closer: {type: number, format: double, minimum: -1000, maximum: 1000, description: "Paid for a move towards the food, and charged for one away from it. A crash is neither."}
        reward_scale: {type: number, format: double, exclusiveMinimum: 0, maximum: 100, description: "Multiplies the rewards, and so the Q-values."}
        gamma: {type: number, format: double, minimum: 0, maximum: 1, description: "The discount: what a reward is worth for each move of delay."}
        n_step: {type: integer, minimum: 1, maximum: 256, description: "Moves of real reward in a target (the n-step return) before the network's estimate takes over."}
        target_every_games: {type: integer, minimum: 0, maximum: 1000000000, description: "Copy the target network after this many games. With both target settings 0 there is none."}
        target_every_updates: {type: integer, minimum: 0, maximum: 1000000000, description: "Copy the target network after this many updates."}
        target_tau: {type: number, format: double, exclusiveMinimum: 0, maximum: 1, description: "How far each such copy moves the target network; below 1 it is a soft (Polyak) update."}
        double_dqn: {type: boolean, description: "The online network picks the next move and the target network values it (Double DQN)."}
        advantage_learning: {type: number, format: double, minimum: 0, exclusiveMaximum: 1, description: "Lowers a move's target by this share of its gap to the best move, counted up to 1. That widens the gaps between moves; 0 is off."}
        learning_rate: {type: number, format: double, exclusiveMinimum: 0, maximum: 1.0e+30, description: "Adam's step size."}
        batch_size: {type: integer, minimum: 1, maximum: 65536, description: "Transitions in a batch; all of them while there are fewer."}
        batch_every: {type: string, enum: [game, move], description: "Update on a batch from the replay after every game, or after every vector step, which is one move in each parallel game."}
        train_every: {type: integer, minimum: 1, maximum: 1000000, description: "Vector steps between those updates, when batch_every is move."}
        update_each_move: {type: boolean, description: "Also update on each move's own transition."}
        learning_starts: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: "Moves that go into the replay before the first update."}
        huber_delta: {type: number, format: double, minimum: 0, maximum: 1000000, description: "Use the Huber loss, which grows only linearly beyond this error; 0 for the squared error."}
        max_grad_norm: {type: number, format: double, minimum: 0, maximum: 1000000, description: "Scale down a gradient that is longer than this; 0 for no clipping."}
        average_rate: {type: number, format: double, exclusiveMinimum: 0, maximum: 1, description: "Checkpoints hold a moving average (EMA) of the weights, which moves this far towards the latest ones at each update; 1 for no averaging."}
        average_warmup: {type: boolean, description: "The average spans at most the last tenth of the updates, so that it soon forgets the first weights."}
        decay_steps: {type: integer, format: int64, minimum: 0, maximum: 2000000000000, description: "Moves over which the learning rate falls to 2% and exploration to epsilon_min; 0 for no decay. Unless given, it is 1.45 times max_steps in the preset spatial and 1.25 times in grid."}
        replay_size: {type: integer, minimum: 1, maximum: 10000000, description: "How many of the latest transitions are kept."}
        priority_alpha: {type: number, format: double, minimum: 0, maximum: 1, description: "Prioritized replay: draw a transition in proportion to its TD error to this power; 0 is uniform."}
        priority_beta: {type: number, format: double, minimum: 0, maximum: 1, description: "How far importance weights undo the bias of prioritized replay; 1 is wholly."}
        exploration_priority: {type: integer, minimum: 1, maximum: 256, description: "While priority_alpha is 0, a random move that was not fatal is up to this many times as likely to be drawn as a greedy one."}
        death_priority: {type: integer, minimum: 1, maximum: 64, description: "While priority_alpha is 0, the n_step moves before a death that the policy chose itself are up to this many times as likely to be drawn. That overstates the risk, and so makes the policy more careful."}
        epsilon: {type: number, format: double, minimum: 0, maximum: 1, description: "The chance of a random move at the start."}
        epsilon_min: {type: number, format: double, minimum: 0, maximum: 1, description: "The floor below which that chance never falls."}
        epsilon_games: {type: integer, minimum: 0, maximum: 1000000000, description: "Games over which it falls to the floor; 0 for no such decay."}
        epsilon_steps: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: "Moves over which it falls to the floor; 0 for no such decay."}
        epsilon_spread: {type: number, format: double, exclusiveMinimum: 0, maximum: 1, description: "Game i of n in lockstep explores epsilon_spread^(i/n) times as much, above the floor."}
        warmup_steps: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: "Moves at the start that are all random."}
        undo_fatal: {type: boolean, description: "Learn from a fatal random move, then take it back and play on."}
        parallel_games: {type: integer, minimum: 1, maximum: 1024, description: "Games played in lockstep."}
        lag: {type: integer, minimum: 0, maximum: 64, description: "Vector steps by which learning trails play, so that both run at once on two cores; 0 takes turns on one."}
        curriculum_sizes: {type: array, items: {type: integer, minimum: 4, maximum: 64}, description: "Sides of the boards to train on before the target. Each stage goes on from the last one's policy with an empty replay. One that is not smaller than the target is skipped."}
        curriculum_steps: {type: array, items: {type: integer, minimum: 1, maximum: 1000000000}, description: "Moves on each of those boards. Unless given, they take at most half of max_steps."}
        practice_share: {type: number, format: double, minimum: 0, exclusiveMaximum: 1, description: "Share of the lockstep games that use practice boards."}
        practice_sizes: {type: array, items: {type: integer, minimum: 1, maximum: 1600}, description: "The sides of the practice boards, in percent of the target's, rounded to even numbers from 4 to 64."}
        practice_boards: {type: array, items: {type: string}, description: "Practice boards such as 5x7, in place of practice_sizes."}
        opening_share: {type: number, format: double, minimum: 0, exclusiveMaximum: 1, description: "Share of the lockstep games on the target board that rehearse only the opening, again and again. They have no scores."}
        ending_replays: {type: integer, minimum: 0, maximum: 1000, description: "A game that gets to 97% full is played again from there this many times, with other food. These replays have no scores."}
        restart_share: {type: number, format: double, minimum: 0, exclusiveMaximum: 1, description: "Share of games that begin from a position saved in an earlier one."}
        hunger_limit: {type: number, format: double, minimum: 0, maximum: 100, description: "In training, this many moves per cell of the board without food end the game for good; 0 leaves only the stall rule."}
        checkpoint_every_games: {type: integer, minimum: 0, maximum: 1000000000, description: "Save the weights after this many games; 0 for not by games."}
        checkpoint_every_steps: {type: integer, format: int64, minimum: 0, maximum: 1000000000000, description: "Save the weights after this many moves; 0 for not by moves. In a preset that counts moves, there are at least ten checkpoints unless it is given."}
        eval_games: {type: integer, minimum: 0, maximum: 10000, description: "Greedy games in a checkpoint's evaluation: at least 30, so that noise does not pick the best one, or 0 for no evaluation."}
        eval_ratio: {type: number, format: double, minimum: 0, maximum: 1000, description: "A checkpoint is evaluated if evaluations have so far played at most this many moves per training move. The starting weights and the last always are."}
        eval_ends_early: {type: boolean, description: "End an evaluation short of eval_games once winning all the rest would not make the checkpoint the best, or if eval_ratio has no room for them all. It is off when eval_games is given, unless it is given too."}
        test_games: {type: integer, minimum: 0, maximum: 10000, description: "At the end, the best and the final weights each play this many games that chose nothing; 0 for no such test."}
    RunRequest:
      description: A preset, and any settings that replace its own. A given budget replaces the preset's.
      allOf:
        - type: object
          properties:
            name: {type: string, maxLength: 200, description: A label for people.}
        - {$ref: '#/components/schemas/Config'}
    ResolvedRun:
      type: object
      required: [config]
      properties:
        config: {$ref: '#/components/schemas/Config'}
    ResumeRequest:
      type: object
      additionalProperties: false
      properties:
        max_games: {type: integer, format: int64, minimum: 0, description: 'The new budget of games, counted from the start of the run.'}
        max_steps: {type: integer, format: int64, minimum: 0, description: 'The new budget of steps, counted from the start of the run.'}
    Run:
      type: object
      required: [id, name, preset, status, phase, evaluation_progress, error, config, games, steps, seconds, best_score, mean_score, steps_per_second, progress,
        seconds_left, latest_evaluation, best_evaluation, test, builds, exact, created_at, started_at, ended_at]
      properties:
        id: {type: string}
        name: {type: string}
        preset: {$ref: '#/components/schemas/PresetName'}
        start_from: {$ref: '#/components/schemas/ResolvedPolicy'}
        sweep_id: {type: string, description: Present if the run belongs to a sweep.}
        status: {$ref: '#/components/schemas/Status'}
        phase: {type: [string, 'null'], enum: [training, evaluating, null], description: What a running run is doing. Null for any other.}
        evaluation_progress: {type: [number, 'null'], format: double, minimum: 0, maximum: 1, description: The share of the evaluation that is done. Null unless it is evaluating.}
        worker: {type: [string, 'null'], description: The worker that is training the run. Null unless it is running on one.}
        waiting_for: {type: [string, 'null'], enum: [core, worker, null], description: 'What a queued run waits for: a core of the server, or a worker. Null otherwise.'}
        error: {type: [string, 'null'], description: 'Why the run failed, or why it was stopped for you.'}
        config: {$ref: '#/components/schemas/Config'}
        games: {type: integer, format: int64, description: Training games finished.}
        steps: {type: integer, format: int64, description: Training moves made.}
        seconds: {type: number, format: double, description: Time spent training.}
        best_score: {type: integer, format: int32, description: The best training score of a whole game on the target board.}
        mean_score: {type: number, format: double, description: The mean training score of the last 100 such games; 0 before the first.}
        steps_per_second: {type: number, format: double}
        progress: {type: number, format: double, minimum: 0, maximum: 1, description: The share of the budget that is spent.}
        seconds_left: {type: [number, 'null'], format: double, description: An estimate of the training that is left. Null unless it runs and has some budget left.}
        latest_evaluation:
          description: The latest checkpoint that has a greedy evaluation.
          oneOf:
            - {$ref: '#/components/schemas/Checkpoint'}
            - type: 'null'
        best_evaluation:
          description: The checkpoint with the best greedy evaluation, which the run's id stands for as a policy.
          oneOf:
            - {$ref: '#/components/schemas/Checkpoint'}
            - type: 'null'
        test:
          description: Null unless the run has completed with `test_games`.
          oneOf:
            - {$ref: '#/components/schemas/RunTest'}
            - type: 'null'
        builds: {type: array, items: {$ref: '#/components/schemas/Build'}, description: 'The builds of snakeq that trained it, in order.'}
        exact: {type: boolean, description: 'False once the run has gone on under other numerics than it began with, so that its seed no longer repeats it.'}
        created_at: {type: string, format: date-time}
        started_at: {type: [string, 'null'], format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
    RunTest:
      type: object
      description: The best and the final weights, on fresh games that chose no checkpoint.
      required: [best, final]
      properties:
        best: {$ref: '#/components/schemas/Evaluation'}
        final: {$ref: '#/components/schemas/Evaluation'}
    Build:
      type: object
      required: [version, numerics, from_steps]
      properties:
        version: {type: string}
        numerics: {type: string, description: Builds with the same numerics compute the same weights.}
        from_steps: {type: integer, format: int64, description: The run's steps when this build took over.}
    WorkerList:
      type: object
      required: [temporal, workers]
      properties:
        temporal:
          type: [object, 'null']
          description: Null if the server trains its runs by itself.
          required: [address, namespace, task_queue, timeout_seconds, error]
          properties:
            address: {type: string}
            namespace: {type: string}
            task_queue: {type: string}
            timeout_seconds: {type: number, format: double, description: How long a worker may be silent before its run goes to another.}
            error: {type: [string, 'null'], description: 'Why Temporal did not answer at the last try, or null.'}
        workers: {type: array, items: {$ref: '#/components/schemas/Worker'}}
    Worker:
      type: object
      required: [name, version, numerics, formats, cores, runs, joined_at, seen_at]
      properties:
        name: {type: string}
        version: {type: string}
        numerics: {type: string}
        formats: {type: string, description: A digest of the settings and file formats that its version reads.}
        cores: {type: integer, format: int32, description: How many runs it trains at once.}
        runs: {type: array, items: {type: string}, description: The ids of the runs that it is training.}
        joined_at: {type: string, format: date-time}
        seen_at: {type: string, format: date-time}
    WorkerIntroduction:
      type: object
      required: [version, numerics, formats, cores]
      properties:
        name: {type: string, description: Ignored where the path has one.}
        version: {type: string, maxLength: 200}
        numerics: {type: string, maxLength: 200}
        formats: {type: string, maxLength: 200}
        cores: {type: integer, format: int32, minimum: 1, maximum: 100000}
    TaskQueue:
      type: object
      required: [address, namespace, task_queue, timeout_seconds]
      properties:
        address: {type: string, description: Temporal's address as the server knows it.}
        namespace: {type: string}
        task_queue: {type: string}
        timeout_seconds: {type: number, format: double}
    Claim:
      type: object
      required: [worker, attempt]
      properties:
        worker: {$ref: '#/components/schemas/WorkerIntroduction'}
        attempt:
          type: object
          required: [ticket, execution, number]
          properties:
            ticket:
              type: object
              description: The input of the activity.
              required: [id, run_id, memory_bytes]
              properties:
                id: {type: string}
                run_id: {type: string}
                memory_bytes: {type: integer, format: int64}
            execution: {type: string, description: Temporal's run id of the workflow.}
            number: {type: integer, format: int32, description: Temporal's number of the activity's attempt.}
    Receipt:
      type: object
      required: [stop]
      properties:
        stop: {type: boolean, description: 'The run is being stopped, so the worker should send its last snapshot.'}
    RunList:
      type: object
      required: [runs, total, next_after]
      properties:
        total: {type: integer, format: int32, description: 'Runs that match, on all pages.'}
        runs: {type: array, items: {$ref: '#/components/schemas/Run'}}
        next_after: {type: [string, 'null'], description: Null on the last page.}

    Score:
      type: object
      required: [game, score, steps, outcome, width, height]
      properties:
        game: {type: integer, format: int64, minimum: 1}
        score: {type: integer, format: int32, description: Food eaten.}
        steps: {type: integer, format: int64}
        outcome: {$ref: '#/components/schemas/Outcome'}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        start_score: {type: integer, format: int32, description: 'Present if the game began midway, with this score.'}
    ScoreList:
      type: object
      required: [scores, next_after]
      properties:
        scores: {type: array, items: {$ref: '#/components/schemas/Score'}}
        next_after: {type: [integer, 'null'], format: int64, description: Null on the last page.}
    CurvePoint:
      type: object
      required: [games, steps, seconds, count, mean, min, max]
      properties:
        games: {type: integer, format: int64, description: The run's games at the end of the bucket.}
        steps: {type: integer, format: int64, description: The run's steps at the end of the bucket.}
        seconds: {type: number, format: double, description: The run's training time at the end of the bucket.}
        count: {type: integer, format: int64, minimum: 1, description: Whole games on the target board in the bucket.}
        mean: {type: number, format: double}
        min: {type: integer, format: int32}
        max: {type: integer, format: int32}
    Curve:
      type: object
      required: [points]
      properties:
        points: {type: array, items: {$ref: '#/components/schemas/CurvePoint'}}
    DiagnosticsPoint:
      type: object
      description: The loss, TD error and Q-value are means over the transitions learned from since the point before.
      required: [steps, games, transitions, loss, td_error, mean_q, epsilon, learning_rate]
      properties:
        steps: {type: integer, format: int64}
        games: {type: integer, format: int64}
        transitions: {type: integer, format: int64, description: How many transitions the means cover.}
        loss: {type: number, format: double}
        td_error: {type: number, format: double, description: The absolute temporal-difference error.}
        mean_q: {type: number, format: double, description: The Q-value of the moves that were made.}
        epsilon: {type: number, format: double}
        learning_rate: {type: number, format: double}
    Diagnostics:
      type: object
      required: [points]
      properties:
        points: {type: array, items: {$ref: '#/components/schemas/DiagnosticsPoint'}}
    Checkpoint:
      type: object
      description: Weights saved during a run. As a policy it is `<run>@<number>`. Number 0 holds the weights of `start_from`.
      required: [number, games, steps, seconds, best, created_at]
      properties:
        number: {type: integer, format: int32}
        games: {type: integer, format: int64}
        steps: {type: integer, format: int64}
        seconds: {type: number, format: double}
        created_at: {type: string, format: date-time}
        best: {type: boolean, description: Whether this is the run's best evaluated checkpoint.}
        evaluation: {$ref: '#/components/schemas/Evaluation'}
    CheckpointList:
      type: object
      required: [checkpoints]
      properties:
        checkpoints: {type: array, items: {$ref: '#/components/schemas/Checkpoint'}}

    Preset:
      type: object
      required: [name, description, yardstick, config, observation_values]
      properties:
        name: {$ref: '#/components/schemas/PresetName'}
        description: {type: string}
        yardstick: {type: string, description: What result is normal for it.}
        config: {$ref: '#/components/schemas/Config'}
        observation_values: {type: array, items: {type: string}, description: 'The names of its observation''s values, in order.'}
    Observation:
      type: object
      required: [name, values]
      properties:
        name: {$ref: '#/components/schemas/ObservationName'}
        description: {type: string}
        values: {type: array, items: {type: string}}
    Setting:
      type: object
      required: [name, type, group, common, doc]
      properties:
        name: {type: string}
        type: {type: string, enum: [integer, number, boolean, string, array]}
        items: {type: string, enum: [integer, string], description: The type of an array's items.}
        group: {type: string, description: 'Its topic, as a heading.'}
        common: {type: boolean, description: Whether it is one of the few that most people change.}
        doc: {type: string}
        min: {type: number, format: double, description: 'A bound on the number, or on each item.'}
        max: {type: number, format: double}
        exclusive_min: {type: boolean, description: True if `min` itself is not allowed.}
        exclusive_max: {type: boolean, description: True if `max` itself is not allowed.}
        enum: {type: array, items: {type: string}}
    PresetList:
      type: object
      required: [default, presets, observations, settings]
      properties:
        default: {$ref: '#/components/schemas/PresetName'}
        presets: {type: array, items: {$ref: '#/components/schemas/Preset'}}
        observations: {type: array, items: {$ref: '#/components/schemas/Observation'}}
        settings: {type: array, items: {$ref: '#/components/schemas/Setting'}}

    State:
      type: array
      description: A raw observation. Flags may be true and false, or 1 and 0.
      items: {type: [number, boolean]}
    ActRequest:
      type: object
      description: Give exactly one of `board`, `state`, `boards` and `states`.
      additionalProperties: false
      properties:
        policy: {$ref: '#/components/schemas/PolicyRef'}
        board: {$ref: '#/components/schemas/Board'}
        state: {$ref: '#/components/schemas/State'}
        boards: {type: array, items: {$ref: '#/components/schemas/Board'}, maxItems: 4096}
        states: {type: array, items: {$ref: '#/components/schemas/State'}, maxItems: 4096}
        explain: {type: boolean, description: 'Adds `moves`, and for a single `board` also `overlay`. A state cannot be explained, and a bot has no overlay.'}
    Move:
      type: object
      required: [action, direction, chosen, description, cell, fatal, eats, nearer_food, region_size, tail_reachable, food_distance]
      properties:
        action: {$ref: '#/components/schemas/Action'}
        direction: {$ref: '#/components/schemas/Direction'}
        q_value: {type: number, format: double}
        chosen: {type: boolean}
        description: {type: string, description: 'What the move would do on the real board, in plain words.'}
        cell:
          $ref: '#/components/schemas/Cell'
          description: Where the head would go; off the board if that is a wall.
        fatal: {type: boolean}
        eats: {type: boolean}
        nearer_food: {type: boolean}
        region_size: {type: integer, format: int32, description: 'The free cells that can be reached from `cell`, itself included.'}
        tail_reachable: {type: boolean, description: 'After the move, free cells still join the head to the tail.'}
        food_distance: {type: [integer, 'null'], format: int32, description: 'The moves to the food through free cells, this one included. Null if there is no way.'}
    Overlay:
      type: object
      description: What the policy's observation senses, as cells to draw. A wall is a cell one step off the board.
      required: [danger]
      properties:
        danger: {type: array, items: {$ref: '#/components/schemas/Cell'}}
        rays: {type: array, items: {type: array, items: {$ref: '#/components/schemas/Cell'}}}
        regions: {type: array, items: {type: array, items: {$ref: '#/components/schemas/Cell'}}}
        window: {type: array, items: {$ref: '#/components/schemas/Cell'}, description: The cells whose content is read one by one.}
        food_sides: {type: array, items: {$ref: '#/components/schemas/Direction'}, description: The directions in which the food is said to lie.}
        offsets: {type: array, items: {$ref: '#/components/schemas/Cell'}, description: 'The cells whose offset from the head is given: the food, then the tail.'}
    Decision:
      type: object
      required: [action, action_index]
      properties:
        action: {$ref: '#/components/schemas/Action'}
        action_index: {type: integer, minimum: 0, maximum: 2}
        direction: {$ref: '#/components/schemas/Direction'}
        q_values: {$ref: '#/components/schemas/QValues'}
        moves: {type: array, items: {$ref: '#/components/schemas/Move'}, description: 'With `explain`, the three moves: the chosen one first, then by Q-value.'}
        overlay: {$ref: '#/components/schemas/Overlay'}
    ActReply:
      allOf:
        - type: object
          required: [policy]
          properties:
            policy: {$ref: '#/components/schemas/ResolvedPolicy'}
        - {$ref: '#/components/schemas/Decision'}
    ActBatchReply:
      type: object
      required: [policy, results]
      properties:
        policy: {$ref: '#/components/schemas/ResolvedPolicy'}
        results: {type: array, items: {$ref: '#/components/schemas/Decision'}}

    EvaluateRequest:
      type: object
      additionalProperties: false
      description: An omitted side is that of the board that the policy was trained for, or 20 if that is unknown.
      properties:
        policy: {$ref: '#/components/schemas/PolicyRef'}
        games: {type: integer, minimum: 1, maximum: 10000, description: 100 unless given.}
        first_game: {type: integer, minimum: 1, maximum: 10000, description: 'Begins at this game of the seed, 1 unless given. The last may be game 10000.'}
        each: {type: boolean, description: Adds `results`.}
        seed: {$ref: '#/components/schemas/Seed'}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
    OptionalInterval:
      oneOf:
        - {$ref: '#/components/schemas/Interval'}
        - type: 'null'
    Evaluation:
      type: object
      description: Greedy games, with no exploration and no learning.
      required: [games, width, height, mean_score, mean_score_ci95, max_score, win_rate, win_rate_ci95, mean_steps_to_win, steps, outcomes]
      properties:
        games: {type: integer, format: int64}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        mean_score: {type: number, format: double}
        mean_score_ci95: {$ref: '#/components/schemas/Interval'}
        score_std_dev: {type: [number, 'null'], format: double, description: The standard deviation of the scores. Null in an evaluation that was stored without it.}
        max_score: {type: integer, format: int32}
        win_rate: {type: number, format: double}
        win_rate_ci95: {$ref: '#/components/schemas/Interval'}
        mean_steps_to_win: {type: [number, 'null'], format: double, description: Null if no game was won.}
        mean_steps_to_win_ci95:
          description: Null unless two games were won.
          oneOf:
            - {$ref: '#/components/schemas/Interval'}
            - type: 'null'
        steps: {type: integer, format: int64, description: The moves of all the games.}
        predicted_q: {type: [number, 'null'], format: double, description: The mean Q-value of the moves made. Null if the policy's objective is unknown.}
        earned_return: {type: [number, 'null'], format: double, description: "The mean discounted return that really followed those moves, in the units of the Q-values."}
        outcomes:
          type: object
          description: Games by outcome.
          required: [wall, body, won, stalled]
          properties:
            wall: {type: integer, format: int32}
            body: {type: integer, format: int32}
            won: {type: integer, format: int32}
            stalled: {type: integer, format: int32}
    EvaluateReply:
      allOf:
        - type: object
          required: [policy, seed]
          properties:
            seed: {$ref: '#/components/schemas/Seed'}
            policy: {$ref: '#/components/schemas/ResolvedPolicy'}
            results: {type: array, items: {$ref: '#/components/schemas/GameResult'}, description: Only with `each`.}
        - {$ref: '#/components/schemas/Evaluation'}
    GameResult:
      type: object
      description: One game of an evaluation. `POST /games` replays it, given `game` as `evaluation_game`.
      required: [game, score, steps, outcome]
      properties:
        game: {type: integer, format: int32}
        score: {type: integer, format: int32}
        steps: {type: integer, format: int64}
        outcome: {$ref: '#/components/schemas/Outcome'}
    CompareRequest:
      type: object
      additionalProperties: false
      description: An omitted side is that of the first policy whose training board is known, or 20 if none is.
      required: [policies]
      properties:
        policies: {type: array, items: {$ref: '#/components/schemas/PolicyRef'}, minItems: 1, maxItems: 64}
        games: {type: integer, minimum: 1, maximum: 10000, description: 'For each policy, 100 unless given. All together may play 100000.'}
        seed: {$ref: '#/components/schemas/Seed'}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
    Comparison:
      type: object
      required: [games, seed, width, height, verdict, ranking]
      properties:
        games: {type: integer, format: int32}
        seed: {$ref: '#/components/schemas/Seed'}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        verdict: {type: string, description: 'In plain words, which gaps are real.'}
        ranking: {type: array, items: {$ref: '#/components/schemas/ComparisonEntry'}, description: Best first.}
    ComparisonEntry:
      allOf:
        - type: object
          required: [policy, bot]
          properties:
            policy: {$ref: '#/components/schemas/ResolvedPolicy'}
            bot: {type: boolean, description: True for a hand-written bot.}
        - {$ref: '#/components/schemas/Standing'}
        - {$ref: '#/components/schemas/Evaluation'}
    Standing:
      type: object
      description: >-
        A row's place by wins, then score, then moves. One row beats another if the gap is more than chance, with 95% confidence
        for all the pairs of the ranking together.
      required: [rank, beats_next, beats_next_on, beaten_by_first]
      properties:
        rank: {type: integer, format: int32, minimum: 1}
        beats_next: {type: boolean}
        beats_next_on: {type: [string, 'null'], description: '`wins`, `score` or `moves`; null unless it beats the next row.'}
        beaten_by_first: {type: boolean}

    Policy:
      type: object
      description: The board and the meaning of the Q-values are present where they are known, which they may not be for an import.
      required: [name, builtin, observation, sizes]
      properties:
        name: {$ref: '#/components/schemas/ResolvedPolicy'}
        builtin: {type: boolean}
        observation: {$ref: '#/components/schemas/ObservationName'}
        sizes: {type: array, items: {type: integer, format: int32}, description: 'The widths of its layers, from the input to the three outputs.'}
        source: {type: string, description: 'What a saved policy was copied from, or `import`.'}
        saved_at: {type: string, format: date-time}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        gamma: {type: number, format: double}
        reward_scale: {type: number, format: double}
        reward_food: {type: number, format: double}
        reward_death: {type: number, format: double}
        reward_move: {type: number, format: double}
        reward_closer: {type: number, format: double}
        advantage_learning: {type: number, format: double}
        blind_to: {type: array, items: {type: string}, description: The values of its observation that it ignores.}
    Bot:
      type: object
      description: A hand-written baseline. It has learned nothing, and has no weights or Q-values.
      required: [name, description]
      properties:
        name: {type: string, examples: ['bot:greedy']}
        description: {type: string}
    PolicyList:
      type: object
      required: [policies, bots]
      properties:
        policies: {type: array, items: {$ref: '#/components/schemas/Policy'}}
        bots: {type: array, items: {$ref: '#/components/schemas/Bot'}}
    SavePolicyRequest:
      type: object
      required: [from]
      additionalProperties: false
      properties:
        from: {$ref: '#/components/schemas/PolicyRef'}

    GameRequest:
      type: object
      description: Give `width` and `height`, or a starting `board`. An omitted side is that of the board that the policy was trained for, or 20 if that is unknown.
      additionalProperties: false
      properties:
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        board: {$ref: '#/components/schemas/Board'}
        seed: {$ref: '#/components/schemas/Seed'}
        evaluation_game: {$ref: '#/components/schemas/EvaluationGame'}
        policy: {$ref: '#/components/schemas/PolicyRef'}
        observation: {$ref: '#/components/schemas/ObservationName'}
        explain: {type: boolean, description: Adds `next`.}
    SwitchPolicyRequest:
      type: object
      required: [policy]
      additionalProperties: false
      properties:
        policy: {$ref: '#/components/schemas/PolicyRef'}
        explain: {type: boolean, description: Adds `next`.}
    StepRequest:
      type: object
      description: Give `action` or `direction` to move yourself, or neither to let the policy move.
      additionalProperties: false
      properties:
        action:
          oneOf:
            - {$ref: '#/components/schemas/Action'}
            - {type: integer, minimum: 0, maximum: 2}
        direction: {$ref: '#/components/schemas/Direction'}
        steps: {type: integer, minimum: 1, maximum: 100000, description: 'How many moves the policy makes, unless the game ends first. 1 unless given.'}
        policy:
          $ref: '#/components/schemas/PolicyRef'
          description: Hands the game to this policy first.
        from_step: {type: integer, format: int64, minimum: 0, description: "The game's `steps` as the caller last saw them, which makes a retry safe. Repeating the last step's request gives the same reply and makes no move. Any other mismatch is a 409."}
        trace: {type: boolean, description: Adds `trace`.}
        explain: {type: boolean, description: Adds `next`.}
    Game:
      type: object
      required: [id, policy, observation, seed, board, heading, score, steps, state, terminated, truncated, outcome]
      properties:
        id: {type: string}
        policy: {$ref: '#/components/schemas/ResolvedPolicy'}
        observation: {$ref: '#/components/schemas/ObservationName'}
        seed: {$ref: '#/components/schemas/Seed'}
        evaluation_game: {$ref: '#/components/schemas/EvaluationGame'}
        board: {$ref: '#/components/schemas/Board'}
        heading: {$ref: '#/components/schemas/Direction'}
        score: {type: integer, format: int32}
        steps: {type: integer, format: int64}
        state: {type: array, items: {type: number, format: double}, description: 'The board as `observation` sees it. Each value is within [-1, 1].'}
        terminated: {type: boolean, description: The snake died or won.}
        truncated: {type: boolean, description: The snake stalled.}
        outcome:
          description: Null until the game ends.
          oneOf:
            - {$ref: '#/components/schemas/Outcome'}
            - type: 'null'
        next:
          $ref: '#/components/schemas/Decision'
          description: With `explain`, until the game ends, what the policy would do on this board.
    Step:
      allOf:
        - {$ref: '#/components/schemas/Game'}
        - type: object
          required: [action, reward]
          properties:
            action:
              $ref: '#/components/schemas/Action'
              description: The last move made.
            reward: {type: number, format: double, description: 'The sum over the moves made: 10 for food, -10 for dying.'}
            q_values:
              $ref: '#/components/schemas/QValues'
              description: When the policy moved, the Q-values behind its last move.
            trace: {$ref: '#/components/schemas/Trace'}
    Trace:
      type: object
      description: >-
        Every frame between the previous board and this one. For frame i, put `heads[i]` in front of the snake; if a meal has that
        `index`, take its length, food and score; then cut the snake to its length. A fatal move has no frame.
      required: [heads, meals]
      properties:
        heads: {type: array, items: {$ref: '#/components/schemas/Cell'}}
        meals:
          type: array
          items:
            type: object
            required: [index, length, food, score]
            properties:
              index: {type: integer, format: int32}
              length: {type: integer, format: int32}
              food: {$ref: '#/components/schemas/Food'}
              score: {type: integer, format: int32}

    EnvsObservation: {type: string, description: 'The name of an observation in `GET /presets`, or `planes`: the snake, its head, the food and the body''s age, as 4 x height x width values.', example: flags}
    Autoreset:
      type: string
      enum: [same_step, next_step, disabled]
      description: When an ended game is replaced. `same_step` does so at once and gives its last state in `final_states`; `next_step` does so in place of its next move; `disabled` waits for a reset.
    Reversal:
      type: string
      enum: [refuse, straight, crash]
      description: What a direction does that points back into the snake's neck.
    EnvsRequest:
      type: object
      description: Unless told otherwise, a batch is one game on 20x20 with the observation `flags`, resets in the same step and refuses a reversal.
      additionalProperties: false
      properties:
        count: {type: integer, minimum: 1, maximum: 4096}
        width: {$ref: '#/components/schemas/Side'}
        height: {$ref: '#/components/schemas/Side'}
        observation: {$ref: '#/components/schemas/EnvsObservation'}
        seed: {$ref: '#/components/schemas/Seed'}
        autoreset: {$ref: '#/components/schemas/Autoreset'}
        reversal: {$ref: '#/components/schemas/Reversal'}
        evaluation: {type: boolean, description: 'Deals the games of `POST /policy/evaluate` with that seed and board. None is reset, and an ended game ignores its moves.'}
        boards: {type: boolean, description: Adds `boards` to every JSON reply.}
    EnvsStepRequest:
      type: object
      description: Give `actions` or `directions`, one for each game. A game that has ended and ignores its move may have null.
      additionalProperties: false
      properties:
        actions:
          type: array
          items:
            oneOf:
              - {$ref: '#/components/schemas/Action'}
              - {type: [integer, 'null'], minimum: 0, maximum: 2}
        directions:
          type: array
          items: {type: [string, 'null'], enum: [up, right, down, left, null]}
    EnvsResetRequest:
      type: object
      description: Without a seed, each game is followed by the next one that the batch's seed gives.
      additionalProperties: false
      properties:
        seed: {type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: Deals the games of a new batch with this seed.}
        seeds:
          type: array
          description: One for each game, which is then that of a batch of one with that seed.
          items: {type: [integer, 'null'], format: int64, minimum: 0, maximum: 9007199254740991}
        mask: {type: array, items: {type: boolean}, description: Which games to replace. All unless given.}
    Timestep:
      type: object
      description: Each list has one entry for each game. After a reset in the same step, only `states` and `boards` tell of the new game.
      required: [states, rewards, terminated, truncated, scores, steps, outcomes]
      properties:
        states: {type: array, items: {type: array, items: {}}, description: 'Lists of numbers, nested three deep for `planes`.'}
        rewards: {type: array, items: {type: number, format: double}}
        terminated: {type: array, items: {type: boolean}}
        truncated: {type: array, items: {type: boolean}}
        scores: {type: array, items: {type: integer, format: int32}}
        steps: {type: array, items: {type: integer, format: int64}}
        outcomes: {type: array, items: {type: [string, 'null'], enum: [wall, body, won, stalled, null]}}
        final_states: {type: array, items: {type: [array, 'null'], items: {}}, description: 'With `same_step`, the last state of each game that has just ended, and null for the others.'}
        boards: {type: array, items: {$ref: '#/components/schemas/Board'}}
        evaluation: {$ref: '#/components/schemas/Evaluation'}
    BinaryTimestep:
      type: string
      format: binary
      description: >-
        Little-endian arrays, one after another, each with one entry for each game: states and rewards as float32, scores and steps as int32,
        and terminated, truncated and outcomes (0 playing, 1 wall, 2 body, 3 won, 4 stalled) as bytes. From the next multiple of 4 bytes
        follow, as float32, the final states of just the games that were reset in this step.
    Envs:
      allOf:
        - type: object
          required: [id, count, width, height, observation, seed, autoreset, reversal, state_shape]
          properties:
            id: {type: string}
            count: {type: integer, format: int32}
            width: {$ref: '#/components/schemas/Side'}
            height: {$ref: '#/components/schemas/Side'}
            observation: {$ref: '#/components/schemas/EnvsObservation'}
            seed: {$ref: '#/components/schemas/Seed'}
            autoreset: {$ref: '#/components/schemas/Autoreset'}
            reversal: {$ref: '#/components/schemas/Reversal'}
            state_shape: {type: array, items: {type: integer, format: int32}}
        - {$ref: '#/components/schemas/Timestep'}

    SweepRequest:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 200}
        base: {$ref: '#/components/schemas/RunRequest'}
        grid: {$ref: '#/components/schemas/Grid'}
        seeds:
          type: array
          description: Every combination trains once on each. 1, 2 and 3 unless given.
          items: {$ref: '#/components/schemas/Seed'}
          minItems: 1
          uniqueItems: true
    Grid:
      type: object
      description: For each setting to vary (`preset` and `start_from` too), the values to try.
      additionalProperties: {type: array, minItems: 1, items: {}}
    SeedsRequest:
      type: object
      additionalProperties: false
      required: [seeds]
      properties:
        seeds: {type: array, items: {$ref: '#/components/schemas/Seed'}, minItems: 1, uniqueItems: true, description: Seeds that the sweep does not have yet.}
    Overridden: {type: array, items: {type: string}, description: The settings of `base` that `grid` replaces.}
    SweepPreview:
      type: object
      required: [combinations, seeds, runs, overridden]
      properties:
        combinations:
          type: array
          items:
            type: object
            required: [settings, config]
            properties:
              settings: {type: object, additionalProperties: true, description: This combination's value for each setting of the grid.}
              config: {$ref: '#/components/schemas/Config'}
        seeds: {type: array, items: {$ref: '#/components/schemas/Seed'}}
        runs: {type: integer, format: int32}
        overridden: {$ref: '#/components/schemas/Overridden'}
    Sweep:
      type: object
      required: [id, name, status, error, base, grid, overridden, seeds, runs, runs_ended, counts, progress, judged_on, ranking, verdict, created_at]
      properties:
        id: {type: string}
        name: {type: string}
        status:
          $ref: '#/components/schemas/Status'
          description: '`running` or `queued` while any run is; then `stopped` if any is, `failed` if all are, else `completed`.'
        error: {type: [string, 'null'], description: 'The error of the first run that has one, with its id and name.'}
        base: {type: object, additionalProperties: true, description: As it was given.}
        grid: {$ref: '#/components/schemas/Grid'}
        overridden: {$ref: '#/components/schemas/Overridden'}
        seeds: {type: array, items: {$ref: '#/components/schemas/Seed'}}
        runs: {type: integer, format: int32}
        runs_ended: {type: integer, format: int32, description: Runs that are neither queued nor running.}
        counts:
          type: object
          description: Runs by status. They sum to `runs`.
          required: [queued, running, stopped, not_started, completed, failed]
          properties:
            queued: {type: integer, format: int32}
            running: {type: integer, format: int32}
            stopped: {type: integer, format: int32}
            not_started: {type: integer, format: int32, description: Stopped before their first move.}
            completed: {type: integer, format: int32}
            failed: {type: integer, format: int32}
        progress: {type: number, format: double, minimum: 0, maximum: 1}
        judged_on:
          type: string
          enum: [test, checkpoints]
          description: >-
            `test` is the games that each run plays at its end, which chose nothing. `checkpoints` is the games that chose each best
            checkpoint, which flatter it; they are used until a run has finished, and if a run has no `test_games`.
        ranking: {type: array, items: {$ref: '#/components/schemas/SweepRank'}, description: 'One entry per combination, best first.'}
        verdict: {type: string, description: 'In plain words, which gaps are real, and what makes a comparison unfair.'}
        created_at: {type: string, format: date-time}
    SweepRank:
      description: One combination, with the result of each run's best checkpoint.
      allOf:
        - type: object
          required: [settings, run_ids, best_run_id, failed, final]
          properties:
            settings: {type: object, additionalProperties: true, description: This combination's value for each setting of the grid.}
            run_ids: {type: array, items: {type: string}}
            best_run_id: {type: [string, 'null']}
            failed: {type: integer, format: int32, description: How many of its runs failed.}
            final:
              description: The result of the weights that training ended with. Null until a run has finished.
              oneOf:
                - {$ref: '#/components/schemas/SweepResult'}
                - type: 'null'
        - {$ref: '#/components/schemas/SweepResult'}
    SweepResult:
      description: Means across seeds. A figure is null if no seed has it, and an interval needs two.
      allOf:
        - {$ref: '#/components/schemas/Standing'}
        - type: object
          required: [evaluated, scores, mean_score, mean_score_ci95, win_rate, win_rate_ci95, mean_steps_to_win, mean_steps_to_win_ci95, predicted_q, earned_return]
          properties:
            evaluated: {type: integer, format: int32, description: Seeds that have a result so far.}
            scores: {type: array, items: {type: [number, 'null'], format: double}, description: "Each seed's mean score, in the order of the sweep's `seeds`."}
            mean_score: {type: [number, 'null'], format: double}
            mean_score_ci95: {$ref: '#/components/schemas/OptionalInterval'}
            win_rate: {type: [number, 'null'], format: double}
            win_rate_ci95: {$ref: '#/components/schemas/OptionalInterval'}
            mean_steps_to_win: {type: [number, 'null'], format: double}
            mean_steps_to_win_ci95: {$ref: '#/components/schemas/OptionalInterval'}
            predicted_q: {type: [number, 'null'], format: double}
            earned_return: {type: [number, 'null'], format: double}
    SweepList:
      type: object
      required: [sweeps, next_after]
      properties:
        next_after: {type: [string, 'null'], description: Null on the last page.}
        sweeps: {type: array, items: {$ref: '#/components/schemas/Sweep'}}
