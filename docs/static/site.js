// Search shows excerpts by fetching pages, which a browser refuses to do from a file.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// The sidebar is longer than a screen. It starts with this page in its middle, unless the page is in sight from the top.
addEventListener("DOMContentLoaded", () => {
  const sidebar = document.querySelector(".sidebar-scroll");
  const link = sidebar?.querySelector(".current-page > a");
  if (!link) return;
  const depth = (element) => element.getBoundingClientRect().bottom - sidebar.getBoundingClientRect().top;
  if (depth(link.closest(".toctree-l1")) <= sidebar.clientHeight) return;
  sidebar.scrollBy({ top: depth(link) - sidebar.clientHeight / 2, behavior: "instant" });
});
