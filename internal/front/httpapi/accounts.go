package httpapi

import (
	"net/http"

	"github.com/golem/golem/internal/accounts"
)

func (c companion) accountRoutes() {
	store := c.host.Accounts
	// Each change is answered with the accounts as they then are.
	listAfter := func(pattern string, change func(*http.Request) error) {
		c.handle(pattern, func(r *http.Request) (any, error) {
			if err := change(r); err != nil {
				return nil, err
			}
			return store.List()
		})
	}
	c.handle("GET /api/mc/accounts", func(*http.Request) (any, error) { return store.List() })
	listAfter("POST /api/mc/accounts", func(r *http.Request) error {
		form, err := body[accounts.Form](r)
		if err == nil {
			_, err = store.Add(r.Context(), form)
		}
		return err
	})
	listAfter("PATCH /api/mc/accounts/{id}", func(r *http.Request) error {
		form, err := body[accounts.Form](r)
		if err == nil {
			_, err = store.Change(r.Context(), r.PathValue("id"), form)
		}
		return err
	})
	listAfter("DELETE /api/mc/accounts/{id}", func(r *http.Request) error { return store.Remove(r.Context(), r.PathValue("id")) })
	listAfter("DELETE /api/mc/auth-servers", func(r *http.Request) error { return store.ForgetServer(r.URL.Query().Get("url")) })
	c.handle("POST /api/mc/microsoft", func(r *http.Request) (any, error) { return c.host.BeginSignIn(r.Context()) })
	c.handle("GET /api/mc/microsoft/{id}", func(r *http.Request) (any, error) { return c.host.SignIn(r.PathValue("id")) })
}
