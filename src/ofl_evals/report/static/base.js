const data = JSON.parse(document.getElementById("page-data").textContent);
document.documentElement.classList.add("scripted");

/** Offers a value to the reader as a JSON file. */
function download(name, value) {
  const file = new Blob([JSON.stringify(value, null, 2) + "\n"], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

/** What `remember` kept under this key, or null. */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Keeps a value over a reload. False where the browser allows no storage. */
function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
