package api

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/go-chi/chi/v5"

	"github.com/snakeq/snakeq/engine/config"
)

const specPath = "../openapi.yaml"

var update = flag.Bool("update", false, "rewrite the settings in openapi.yaml from config.Config")

var loadSpec = sync.OnceValues(func() (*openapi3.T, error) {
	spec, err := openapi3.NewLoader().LoadFromFile(specPath)
	if err != nil {
		return nil, err
	}
	return spec, spec.Validate(context.Background())
})

func TestSpecListsExactlyTheRoutes(t *testing.T) {
	spec, err := loadSpec()
	must(t, err)
	var documented, routed []string
	for path, item := range spec.Paths.Map() {
		for method := range item.Operations() {
			documented = append(documented, method+" "+path)
		}
	}
	must(t, chi.Walk(startService(t).router, func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if route != "/assets/*" && route != "/docs/*" { // the static files of the two pages
			routed = append(routed, method+" "+route)
		}
		return nil
	}))
	slices.Sort(documented)
	slices.Sort(routed)
	if !slices.Equal(documented, routed) {
		t.Errorf("the spec has\n%q\nand the router\n%q", documented, routed)
	}
}

func TestSpecHasEverySetting(t *testing.T) {
	var settings strings.Builder
	choices := map[string]string{}
	for _, setting := range config.Settings() {
		choices[setting.Name] = strings.Join(setting.Enum, ", ")
		fmt.Fprintf(&settings, "        %s: {%s, description: %q}\n", setting.Name, settingSchema(setting), setting.Doc)
	}

	written, err := os.ReadFile(specPath)
	must(t, err)
	spec := strings.ReplaceAll(string(written), "\r\n", "\n")
	want := spec
	for pattern, text := range map[string]string{
		`TestSpecHasEverySetting -update\n((?: {8}.*\n)*)`: settings.String(),
		`ObservationName: {type: string, enum: \[(.*)\]}`:  choices["observation"],
		`PresetName: {type: string, enum: \[(.*)\]}`:       choices["preset"],
	} {
		at := regexp.MustCompile(pattern).FindStringSubmatchIndex(want)
		want = want[:at[2]] + text + want[at[3]:]
	}
	switch {
	case *update:
		must(t, os.WriteFile(specPath, []byte(want), 0o644))
	case spec != want:
		t.Error("the spec differs from config.Config; run: go test ./api -run TestSpecHasEverySetting -update")
	}
}

func settingSchema(setting config.Setting) string {
	kind := setting.Type
	if kind == "array" {
		kind = setting.Items
	}
	schema := "type: " + kind
	switch {
	case setting.Enum != nil:
		schema += ", enum: [" + strings.Join(setting.Enum, ", ") + "]"
	case kind == "number":
		schema += ", format: double"
	case kind == "integer" && (setting.Max == nil || *setting.Max > math.MaxInt32):
		schema += ", format: int64"
	}
	if kind == "integer" || kind == "number" {
		schema += yamlBound(setting.Min, setting.ExclusiveMin, "Minimum") + yamlBound(setting.Max, setting.ExclusiveMax, "Maximum")
	}
	if setting.Type == "array" {
		return "type: array, items: {" + schema + "}"
	}
	return schema
}

func yamlBound(bound *float64, exclusive bool, keyword string) string {
	switch {
	case bound == nil:
		return ""
	case exclusive:
		return ", exclusive" + keyword + ": " + yamlNumber(*bound)
	}
	return ", " + strings.ToLower(keyword) + ": " + yamlNumber(*bound)
}

// Generators take an integer of no stated size for 32 bits.
func TestSpecSizesEveryInteger(t *testing.T) {
	spec, err := os.ReadFile(specPath)
	must(t, err)
	integer, maximum := regexp.MustCompile(`type: \[?integer`), regexp.MustCompile(`[mM]aximum: \d{1,9}\b|maximum: 1000000000\b`)
	for line := range strings.Lines(string(spec)) {
		if integer.MatchString(line) && !strings.Contains(line, "format: int") && !maximum.MatchString(line) {
			t.Errorf("this integer needs a format, or a maximum that fits 32 bits: %s", line)
		}
	}
}

func yamlNumber(n float64) string {
	if n > 1e18 {
		return strconv.FormatFloat(n, 'e', 1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// operation finds a request in the spec. It is nil for a call that is not there.
func (s *service) operation(r *http.Request) *openapi3filter.RequestValidationInput {
	spec, err := loadSpec()
	must(s.t, err)
	match := chi.NewRouteContext()
	pattern := s.router.Find(match, r.Method, r.URL.Path)
	item := spec.Paths.Value(pattern)
	if item == nil {
		return nil
	}
	return &openapi3filter.RequestValidationInput{
		Request:    r,
		PathParams: map[string]string{"id": match.URLParam("id"), "name": match.URLParam("name")},
		Route:      &routers.Route{Spec: spec, Path: pattern, PathItem: item, Method: r.Method, Operation: item.GetOperation(r.Method)},
		Options: &openapi3filter.Options{
			AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true, IncludeResponseStatus: true,
		},
	}
}

func (s *service) checkRequest(r *http.Request) {
	s.t.Helper()
	input := s.operation(r)
	if input == nil {
		s.t.Fatalf("%s %s is not in the spec", r.Method, r.URL)
	}
	if body := input.Route.Operation.RequestBody; body != nil {
		for contentType := range body.Value.Content {
			r.Header.Set("Content-Type", contentType)
		}
	}
	for name := range r.URL.Query() {
		if input.Route.Operation.Parameters.GetByInAndName("query", name) == nil {
			s.t.Errorf("%s %s: the spec lacks the parameter %s", r.Method, r.URL, name)
		}
	}
	if err := openapi3filter.ValidateRequest(r.Context(), input); err != nil {
		s.t.Errorf("%s %s breaks the spec: %v", r.Method, r.URL, err)
	}
}

func (s *service) checkReply(r *http.Request, a answer) {
	s.t.Helper()
	input := s.operation(r)
	if input == nil {
		return
	}
	contentType := a.header.Get("Content-Type")
	isJSON := strings.HasSuffix(contentType, "json")
	input.Options.ExcludeResponseBody = !isJSON
	err := openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: a.status, Header: a.header, Body: io.NopCloser(bytes.NewReader(a.body)), Options: input.Options,
	})
	if err != nil {
		s.t.Fatalf("the reply to %s breaks the spec: %v", a.call, err)
	}
	if a.status >= 400 || a.status == http.StatusNoContent {
		return
	}
	response := input.Route.Operation.Responses.Status(a.status)
	if response == nil || response.Value.Content.Get(contentType) == nil {
		s.t.Fatalf("%s: the spec has no reply %d of type %s", a.call, a.status, contentType)
	}
	if isJSON {
		checkDocumented(s.t, a.call, parse[any](s.t, a.body), response.Value.Content.Get(contentType).Schema.Value)
	}
}

// checkDocumented finds fields that a schema lets through without naming them.
func checkDocumented(t *testing.T, where string, value any, schema *openapi3.Schema) {
	t.Helper()
	switch value := value.(type) {
	case []any:
		if len(value) > 0 && schema.Items != nil {
			checkDocumented(t, where, value[0], schema.Items.Value)
		}
	case map[string]any:
		extra := schema.AdditionalProperties
		if extra.Schema != nil || extra.Has != nil && *extra.Has {
			return
		}
		for name, field := range value {
			if property := propertyOf(schema, name); property == nil {
				t.Errorf("%s: the spec lacks the field %s", where, name)
			} else {
				checkDocumented(t, where+" "+name, field, property)
			}
		}
	}
}

func propertyOf(schema *openapi3.Schema, name string) *openapi3.Schema {
	if property := schema.Properties[name]; property != nil {
		return property.Value
	}
	for _, part := range slices.Concat(schema.AllOf, schema.OneOf) {
		if property := propertyOf(part.Value, name); property != nil {
			return property
		}
	}
	return nil
}
