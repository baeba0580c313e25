"""The tools that jpsk is compared with: how each is fetched, built, trained and called."""
