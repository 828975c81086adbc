package api

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/play"
)

type metrics struct {
	handler  http.Handler
	inFlight prometheus.Gauge
	requests *prometheus.CounterVec
	latency  *prometheus.HistogramVec
}

func newMetrics(eng *engine.Engine, games *play.Games) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(prometheus.WrapRegistererWithPrefix("snakeq_", registry))
	counter := func(name, help string, read func() float64) {
		add.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, read)
	}
	gauge := func(name, help string, read func() float64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read)
	}
	counter("training_steps_total", "Training moves made.", func() float64 { return float64(eng.Runs.Stats().Steps) })
	counter("training_games_total", "Training games finished.", func() float64 { return float64(eng.Runs.Stats().Games) })
	counter("training_seconds_total", "Time that runs have spent running.", func() float64 { return eng.Runs.Stats().TrainingSeconds })
	counter("evaluating_seconds_total", "Time that runs have spent evaluating their checkpoints.", func() float64 { return eng.Runs.Stats().EvaluatingSeconds })
	counter("storing_seconds_total", "Time spent taking snapshots and committing results, most of it beside training.", func() float64 { return eng.Runs.Stats().StoringSeconds })
	gauge("runs_running", "Runs that are training.", func() float64 { return float64(eng.Runs.Stats().Running) })
	gauge("runs_queued", "Runs that wait for a core or a worker.", func() float64 { return float64(eng.Runs.Stats().Queued) })
	gauge("live_games", "Live games held in memory.", func() float64 { return float64(games.Len()) })

	buckets := prometheus.ExponentialBuckets(0.0001, 4, 10)
	writes := add.NewHistogram(prometheus.HistogramOpts{
		Name: "store_write_seconds", Help: "Time taken by each write to the database.", Buckets: buckets,
	})
	eng.Runs.OnWrite(func(took time.Duration) { writes.Observe(took.Seconds()) })

	return &metrics{
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		inFlight: add.NewGauge(prometheus.GaugeOpts{Name: "http_requests_in_flight", Help: "Requests being answered, waits and streams included."}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "http_requests_total", Help: "Requests answered, by route pattern.",
		}, []string{"method", "route", "status"}),
		latency: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "http_request_seconds", Help: "Time taken to answer, by route pattern.", Buckets: buckets,
		}, []string{"method", "route"}),
	}
}

func (m *metrics) countRequest(method, route string, status int, took time.Duration) {
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(method, route).Observe(took.Seconds())
}
