"""The project's `fetch` step: public corpora, downloaded and put into the layouts that the recipes read."""
