package review

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"
)

//go:embed page
var page embed.FS

// contentTypes is fixed, because Windows' registry may call scripts text/plain, which browsers refuse to run.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

// maxRequestBytes has room for the ids of 100,000 cards.
const maxRequestBytes = 4 << 20

// A Server serves one session on loopback.
type Server struct {
	// URL holds the token, and is all that a browser needs.
	URL      string
	listener net.Listener
	handler  http.Handler
}

// Listen binds a port of 127.0.0.1; port 0 is any free one.
func Listen(session *Session, port int) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil {
		return nil, err
	}
	token := rand.Text()
	return &Server{
		URL:      fmt.Sprintf("http://%s/%s/", listener.Addr(), token),
		listener: listener,
		handler:  guard(strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), token, session.routes()),
	}, nil
}

// Serve answers until the context ends, and then lets a write that has begun finish.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{Handler: s.handler, ReadTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}

func (s *Session) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, "index.html") })
	mux.HandleFunc("GET /{file}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, r.PathValue("file")) })
	mux.HandleFunc("GET /shots/{file...}", s.serveShot)
	mux.HandleFunc("GET /api/overview", func(w http.ResponseWriter, _ *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		err := s.refresh()
		answer(w, s.board.Load().overview(), err)
	})
	mux.HandleFunc("GET /api/card/{id}", func(w http.ResponseWriter, r *http.Request) {
		b := s.board.Load()
		if c, err := b.card(r.PathValue("id")); err != nil {
			answer(w, nil, err)
		} else {
			answer(w, b.cardView(c), nil)
		}
	})
	mux.HandleFunc("GET /api/insights", func(w http.ResponseWriter, _ *http.Request) {
		view, err := s.board.Load().insights()
		answer(w, view, err)
	})
	mux.Handle("POST /api/preview", action(s, s.preview))
	mux.Handle("POST /api/approve", action(s, s.approve))
	mux.Handle("POST /api/approve-sure", action(s, s.approveSure))
	mux.Handle("POST /api/reject", action(s, s.reject))
	mux.Handle("POST /api/undo", action(s, s.undo))
	return mux
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	content, err := fs.ReadFile(page, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content) // a browser that has left needs no error
}

func (s *Session) serveShot(w http.ResponseWriter, r *http.Request) {
	image, err := s.board.Load().store.ReadShot(r.PathValue("file"))
	// A link among the screenshots could lead to any file.
	if err != nil || http.DetectContentType(image) != "image/jpeg" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(image)
}

// action runs one request at a time. It skips a request that the page gave up while it waited, such as an old preview.
func action[Request, Answer any](s *Session, run func(Request) (Answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&request); err != nil {
			http.Error(w, "unreadable request: "+err.Error(), http.StatusBadRequest)
			return
		}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if r.Context().Err() == nil {
			value, err := run(request)
			answer(w, value, err)
		}
	}
}

func answer(w http.ResponseWriter, value any, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
}
