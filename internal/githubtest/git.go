package githubtest

import (
	"net/http"
	"net/http/cgi"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Git runs git in a folder as a developer, and returns its output.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	var problem strings.Builder
	command.Dir, command.Stderr = dir, &problem
	out, err := command.Output()
	if err != nil {
		t.Errorf("git %q: %v\n%s", args, err, &problem)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Git runs git in the server's bare repository.
func (s *Server) Git(args ...string) string {
	s.t.Helper()
	return Git(s.t, s.bare, args...)
}

// Push sends a clone's refs to the server, around its permissions.
func (s *Server) Push(clone string, refspecs ...string) {
	Git(s.t, clone, append([]string{"push", "--quiet", "--force", s.bare}, refspecs...)...)
}

// Checkout makes a shallow clone of one ref, as a workflow does. Its origin needs the token.
func (s *Server) Checkout(ref string) string {
	dir := s.t.TempDir()
	Git(s.t, dir, "init", "--quiet")
	Git(s.t, dir, "remote", "add", "origin", s.cloneURL)
	Git(s.t, dir, "fetch", "--quiet", "--depth=1", s.bare, ref)
	Git(s.t, dir, "checkout", "--quiet", "FETCH_HEAD")
	return dir
}

func (s *Server) gitHandler() http.Handler {
	s.bare = filepath.Join(s.t.TempDir(), "shop.git")
	Git(s.t, filepath.Dir(s.bare), "init", "--quiet", "--bare", s.bare)
	s.Git("config", "http.receivepack", "true")
	backend := &cgi.Handler{
		Path: filepath.Join(s.Git("--exec-path"), "git-http-backend"),
		Env:  []string{"GIT_PROJECT_ROOT=" + filepath.Dir(s.bare), "GIT_HTTP_EXPORT_ALL=1"},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		_, password, _ := r.BasicAuth()
		push := strings.HasSuffix(r.URL.String(), "git-receive-pack")
		switch {
		case len(r.Header.Values("Authorization")) > 1:
			http.Error(w, "Duplicate header: Authorization", http.StatusBadRequest)
		case password != Token, push && (s.ReadOnly || s.NoPush):
			http.Error(w, "Permission denied", http.StatusForbidden)
		default:
			if push && r.Method == http.MethodPost {
				s.Writes = append(s.Writes, "git push")
			}
			backend.ServeHTTP(w, r)
		}
	})
}
