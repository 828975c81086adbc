// Snakeq trains a deep Q-network to play Snake and serves it over a REST API.
package main

import (
	_ "embed"
	"os"

	"github.com/snakeq/snakeq/cli"
)

//go:embed openapi.yaml
var spec []byte

func main() {
	os.Exit(cli.Main(spec))
}
