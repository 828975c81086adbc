package api

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine/envs"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/snake"
)

const binaryType = "application/octet-stream"

func wantsBinary(r *http.Request) bool { return strings.Contains(r.Header.Get("Accept"), binaryType) }

type timestepReply struct {
	States      jsonWriter       `json:"states"`
	Rewards     []float32        `json:"rewards"`
	Terminated  []bool           `json:"terminated"`
	Truncated   []bool           `json:"truncated"`
	Scores      []int32          `json:"scores"`
	Steps       []int32          `json:"steps"`
	Outcomes    []*snake.Outcome `json:"outcomes"`
	FinalStates jsonWriter       `json:"final_states,omitzero"`
	Boards      jsonWriter       `json:"boards,omitzero"`
	Evaluation  *eval.Evaluation `json:"evaluation,omitzero"`
}

type batchReply struct {
	ID string `json:"id"`
	envs.Setup
	StateShape []int `json:"state_shape"`
	timestepReply
}

func replyBatch(w http.ResponseWriter, r *http.Request, status int, b *envs.Batch) error {
	if wantsBinary(r) {
		w.Header().Set("State-Shape", strings.ReplaceAll(strings.Trim(fmt.Sprint(b.StateShape()), "[]"), " ", ","))
		return sendTimestep(w, status, b)
	}
	return streamJSON(w, status, batchReply{b.ID, b.Setup, b.StateShape(), timestepOf(b)})
}

func replyTimestep(w http.ResponseWriter, r *http.Request, b *envs.Batch) error {
	if wantsBinary(r) {
		return sendTimestep(w, http.StatusOK, b)
	}
	return streamJSON(w, http.StatusOK, timestepOf(b))
}

func sendTimestep(w http.ResponseWriter, status int, b *envs.Batch) error {
	content := b.Last.Bytes()
	w.Header().Set("Content-Type", binaryType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.WriteHeader(status)
	_, err := w.Write(content)
	return err
}

// streamJSON sends a reply as it is encoded, since that of a large batch would not fit in memory twice.
func streamJSON(w http.ResponseWriter, status int, value any) error {
	w.Header()["Content-Type"] = jsonType
	w.WriteHeader(status)
	if err := json.MarshalWrite(w, value); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func timestepOf(b *envs.Batch) timestepReply {
	last := &b.Last
	reply := timestepReply{
		States: statesOf(b, last.States, func(int) bool { return true }), Rewards: last.Rewards,
		Terminated: last.Terminated, Truncated: last.Truncated, Scores: last.Scores, Steps: last.Steps,
		Outcomes: make([]*snake.Outcome, b.Count), Evaluation: b.Summary(),
	}
	for i, outcome := range last.Outcomes {
		if outcome != snake.Playing {
			reply.Outcomes[i] = &last.Outcomes[i]
		}
	}
	if b.Autoreset == envs.SameStep {
		reply.FinalStates = statesOf(b, last.FinalStates, func(i int) bool { return reply.Outcomes[i] != nil })
	}
	if b.WithBoards {
		reply.Boards = boardsOf(b)
	}
	return reply
}

// jsonWriter is a value that is made only as it is written.
type jsonWriter func(*jsontext.Encoder) error

func (write jsonWriter) MarshalJSONTo(enc *jsontext.Encoder) error { return write(enc) }

func listOf(count int, writeItem func(enc *jsontext.Encoder, i int) error) jsonWriter {
	return func(enc *jsontext.Encoder) error {
		err := enc.WriteToken(jsontext.BeginArray)
		for i := 0; i < count && err == nil; i++ {
			err = writeItem(enc, i)
		}
		if err != nil {
			return err
		}
		return enc.WriteToken(jsontext.EndArray)
	}
}

func boardsOf(b *envs.Batch) jsonWriter {
	return listOf(b.Count, func(enc *jsontext.Encoder, i int) error {
		board := b.Game(i).Board()
		board.Heading = new(b.Game(i).Heading())
		return json.MarshalEncode(enc, board)
	})
}

// statesOf deals values out to the games that have a state, and gives the others null.
func statesOf(b *envs.Batch, values []float32, has func(game int) bool) jsonWriter {
	var text []byte
	return listOf(b.Count, func(enc *jsontext.Encoder, i int) error {
		if !has(i) {
			return enc.WriteToken(jsontext.Null)
		}
		text, values = appendState(text[:0], values, b.StateShape())
		return enc.WriteValue(text)
	})
}

// appendState writes the first values as nested lists of that shape, and returns the rest.
func appendState(text []byte, values []float32, shape []int) ([]byte, []float32) {
	text = append(text, '[')
	for range shape[0] {
		switch {
		case len(shape) > 1:
			text, values = appendState(text, values, shape[1:])
		case values[0] == 0: // as most are
			text, values = append(text, '0'), values[1:]
		default:
			text, values = strconv.AppendFloat(text, float64(values[0]), 'g', -1, 32), values[1:]
		}
		text = append(text, ',')
	}
	text[len(text)-1] = ']'
	return text, values
}
