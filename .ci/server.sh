# Sourced by the checks that need a real server. $work is their scratch folder.
work=$(mktemp -d)
server_pid=
trap 'stop_server; rm -rf "$work"' EXIT

# start_server BINARY serves from a new empty folder, on a free port, and sets $url.
start_server() {
  local folder
  folder=$(mktemp -d -p "$work")
  cp "$1" "$folder/snakeq"
  env -i -C "$folder" ./snakeq --addr 127.0.0.1:0 --log-level warn &
  server_pid=$!
  for _ in $(seq 600); do
    url=$(cat "$folder/snakeq.db-url" 2>/dev/null) && [ -n "$url" ] && return
    kill -0 "$server_pid"
    sleep 0.1
  done
  echo "the server did not start" >&2
  return 1
}

stop_server() {
  local pid=$server_pid
  server_pid=
  [ -z "$pid" ] || { kill "$pid" && wait "$pid"; }
}
