"""View models: what each screen shows, worked out apart from the routes and templates."""
