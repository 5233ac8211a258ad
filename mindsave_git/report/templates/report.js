// Search, pagination, graph navigation and the theme toggle of the HTML report.

const PAGES_PER_CLICK = 10;

const searchInput = document.getElementById("search-input");
const searchTextByItem = new Map();

function normalizeText(text) {
  return text.normalize("NFKC").toLowerCase();
}

function containsAllWords(item, words) {
  if (words.length === 0) {
    return true;
  }
  if (!searchTextByItem.has(item)) {
    searchTextByItem.set(item, normalizeText(item.textContent));
  }
  const searchText = searchTextByItem.get(item);
  return words.every((word) => searchText.includes(word));
}

// A `.paged-list` element. It displays the first `displayLimit` items that match the search.
class PagedList {
  constructor(container) {
    const template = container.querySelector("template");
    template.remove();
    this.container = container;
    this.section = container.closest("section");
    this.items = [...container.children, ...template.content.children];
    this.pageSize = Number(container.dataset.pageSize);
    this.displayLimit = this.pageSize;
    this.showMoreButton = document.createElement("button");
    this.showMoreButton.addEventListener("click", () => this.showMoreItems());
    container.after(this.showMoreButton);
  }

  showMoreItems() {
    this.displayLimit += PAGES_PER_CLICK * this.pageSize;
    renderLists();
  }

  // Return the number of matching items, including those that are not displayed.
  renderMatches(words) {
    const matchingItems = this.items.filter((item) => containsAllWords(item, words));
    const remainingCount = matchingItems.length - this.displayLimit;
    this.container.replaceChildren(...matchingItems.slice(0, this.displayLimit));
    this.showMoreButton.hidden = remainingCount <= 0;
    this.showMoreButton.textContent = `Show more (${remainingCount} left)`;
    return matchingItems.length;
  }
}

const pagedLists = Array.from(document.querySelectorAll(".paged-list"), (container) => new PagedList(container));

function renderLists() {
  const words = normalizeText(searchInput.value).split(/\s+/).filter(Boolean);
  const isSearching = words.length > 0;
  const matchingSections = new Set();
  let totalMatchCount = 0;
  for (const pagedList of pagedLists) {
    const matchCount = pagedList.renderMatches(words);
    if (matchCount > 0) {
      matchingSections.add(pagedList.section);
    }
    // The diagrams repeat the failures, so they are not counted.
    if (pagedList.section.id !== "graph") {
      totalMatchCount += matchCount;
    }
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = isSearching && !matchingSections.has(section);
  }
  document.getElementById("match-count").textContent = isSearching ? `${totalMatchCount} found` : "";
}

function handleSearchInput() {
  for (const pagedList of pagedLists) {
    pagedList.displayLimit = pagedList.pageSize;
  }
  renderLists();
}

function handleGraphClick(event) {
  const failureId = event.target.closest("[data-failure-id]")?.dataset.failureId;
  if (failureId) {
    showRejectionHistory(failureId);
  }
}

// Clear the search, display the failure's card, and expand its list of rejections.
function showRejectionHistory(failureId) {
  const failureList = pagedLists.find((pagedList) => pagedList.section.id === "failures");
  const cardIndex = failureList.items.findIndex((item) => item.dataset.entryId === failureId);
  searchInput.value = "";
  failureList.displayLimit = Math.max(failureList.displayLimit, cardIndex + 1);
  renderLists();
  const card = failureList.items[cardIndex];
  card.querySelector("details").open = true;
  card.tabIndex = -1;
  card.focus();
}

function toggleTheme() {
  const rootStyle = document.documentElement.style;
  const systemScheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const currentScheme = rootStyle.colorScheme || systemScheme;
  rootStyle.colorScheme = currentScheme === "dark" ? "light" : "dark";
}

searchInput.addEventListener("input", handleSearchInput);
document.getElementById("graph").addEventListener("click", handleGraphClick);
document.getElementById("theme-toggle").addEventListener("click", toggleTheme);
renderLists();
