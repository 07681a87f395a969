// Search shows excerpts by fetching pages, which a browser refuses to do from a file.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
