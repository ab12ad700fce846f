// A private link's key comes after the #, so the server sees it only if the page posts it.
(() => {
  function send() {
    if (!location.hash.includes("-")) return; // The skip link has a # too.
    const form = document.getElementById("by-link");
    form.elements.link.value = location.hash;
    history.replaceState(null, "", location.pathname);
    form.submit();
  }
  addEventListener("hashchange", send);
  send();
})();
