package server

import (
	"context"
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

const (
	prefix = "/api/v1"
	// maxBody bounds a request's JSON.
	maxBody = 1 << 20

	jsonType, eventsType = "application/json", "text/event-stream"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	api := humago.New(mux, describeAPI(s.config.Version))
	s.askRoutes(api)
	s.findingRoutes(api)
	s.dataRoutes(api)
	s.uploadRoutes(api)
	s.viewRoutes(api)
	s.settingsRoutes(api)
	s.sitingRoutes(api)
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, api.OpenAPI()) })
	mux.HandleFunc("GET "+healthPath, s.health)
	mux.HandleFunc("GET /metrics", s.writeMetrics)
	mux.HandleFunc("/", page)
	return mux
}

func describeAPI(version string) huma.Config {
	config := huma.DefaultConfig("GeoPlan", version)
	config.Info.Description = "Spatial questions asked in plain words, answered with their method."
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaNamer())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[plan.Map](), reflect.TypeFor[map[string]any]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{}, {"token": {}}}
	return config
}

// schemaNamer puts its package's name before that of a type whose own is taken.
func schemaNamer() func(reflect.Type, string) string {
	packages := map[string]string{}
	return func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name := huma.DefaultSchemaNamer(t, hint)
		if first, taken := packages[name]; taken && first != t.PkgPath() && t.Name() != "" {
			return words.Capital(path.Base(t.PkgPath())) + name
		}
		packages[name] = t.PkgPath()
		return name
	}
}

// operation describes a route given as "METHOD /path".
func operation(id, pattern, summary string) huma.Operation {
	method, at, _ := strings.Cut(pattern, " ")
	return huma.Operation{OperationID: id, Method: method, Path: prefix + at, Summary: summary, MaxBodyBytes: maxBody}
}

// route registers a handler whose answer is JSON.
func route[In, Out any](api huma.API, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	type output struct{ Body Out }
	huma.Register(api, op, func(ctx context.Context, in *In) (*output, error) {
		body, err := handle(ctx, in)
		if err != nil {
			return nil, faultOf(err)
		}
		return &output{body}, nil
	})
}

// A writer makes a response itself. Its error is sent if it has written nothing.
type writer[In any] func(http.ResponseWriter, *http.Request, *In) error

// raw registers a writer, with a value like that which it sends as each media type; nil stands for bytes.
func raw[In any](api huma.API, op huma.Operation, sends map[string]any, write writer[In]) {
	content := map[string]*huma.MediaType{}
	for mediaType, example := range sends {
		if content[mediaType] = (&huma.MediaType{}); example != nil {
			content[mediaType].Schema = api.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(example), true, op.OperationID)
		}
	}
	op.Responses = map[string]*huma.Response{strconv.Itoa(max(op.DefaultStatus, http.StatusOK)): {Description: op.Summary, Content: content}}
	huma.Register(api, op, func(_ context.Context, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humago.Unwrap(ctx)
			if err := write(w, r, in); err != nil {
				fail(w, err)
			}
		}}, nil
	})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a client that has gone needs no answer
}
