// Shop is a small seed shop for healfix's demo. SHOP_DESIGN picks its markup: first, redesign or broken.
package main

import (
	"cmp"
	"embed"
	"html/template"
	"log"
	"net/http"
	"os"
	"slices"
	"sync"
)

//go:embed templates
var templates embed.FS

type product struct {
	Slug, Name string
	Price      int
}

var catalogue = []product{{"basil", "Basil", 3}, {"fennel", "Fennel", 4}, {"sorrel", "Sorrel", 5}}

// A shop has one basket, which is enough for one visitor.
type shop struct {
	pages  *template.Template
	broken bool

	mu     sync.Mutex
	basket []product
}

func newShop() http.Handler {
	design := cmp.Or(os.Getenv("SHOP_DESIGN"), "first")
	s := &shop{broken: design == "broken"}
	if s.broken {
		design = "redesign"
	}
	s.pages = template.Must(template.ParseFS(templates, "templates/layout.html", "templates/"+design+".html"))

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.show("catalogue"))
	mux.HandleFunc("GET /basket", s.show("basket"))
	mux.HandleFunc("POST /add/{slug}", s.add)
	mux.HandleFunc("POST /order", s.show("thanks"))
	return mux
}

func (s *shop) add(w http.ResponseWriter, r *http.Request) {
	at := slices.IndexFunc(catalogue, func(p product) bool { return p.Slug == r.PathValue("slug") })
	if at < 0 {
		http.NotFound(w, r)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.basket = append(s.basket, catalogue[at])
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (s *shop) show(page string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		total := 0
		for _, p := range s.basket {
			total += p.Price
		}
		data := map[string]any{"Catalogue": catalogue, "Basket": s.basket, "Total": total, "Email": r.FormValue("email"), "Broken": s.broken}
		if err := s.pages.ExecuteTemplate(w, page, data); err != nil {
			log.Print(err)
		}
	}
}

func main() {
	log.Print("http://127.0.0.1:8080")
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", newShop()))
}
