// Keeps the paste box's text for Back, and the preview's heading true to the boxes that are ticked.
const pasteBox = document.querySelector('#paste textarea[name=urls]');
if (pasteBox) {
  // Not every browser restores the fields of a page that may not be cached.
  pasteBox.form.addEventListener('submit', () => history.replaceState({ pasted: pasteBox.value }, ''));
  addEventListener('pageshow', () => {
    pasteBox.value ||= history.state?.pasted ?? '';
  });
}

const previewHeading = document.querySelector('#preview h1[data-count]');
if (previewHeading) {
  const { count, one, other } = previewHeading.dataset;
  const showCount = () => {
    const unticked = document.querySelectorAll('#preview tbody [type=checkbox]:not(:checked)').length;
    const added = Number(count) - unticked;
    const language = document.documentElement.lang;
    const pattern = new Intl.PluralRules(language).select(added) === 'one' ? one : other;
    previewHeading.textContent = pattern.replace(/\d+/, added.toLocaleString(language));
  };
  // After the listener that ticks a whole table, which is on the document.
  addEventListener('change', showCount);
  addEventListener('pageshow', showCount);
}
