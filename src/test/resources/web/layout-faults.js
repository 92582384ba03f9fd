// The body of a function that returns the faults in a page's layout, each as a line that begins with its kind.
const faults = new Set();
const SLACK = 1.5; // Pixels, for rounding.
const report = (kind, element, text = element.textContent) =>
  faults.add(`${kind}: "${text.trim().replace(/\s+/g, ' ').slice(0, 60)}" in ${element.cloneNode().outerHTML.slice(0, 80)}`);
const isShown = (element) => element.checkVisibility() && getComputedStyle(element).clipPath === 'none';
const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
const screenWidth = document.documentElement.clientWidth;

// A URL, an address or a key, which may be too long for any line.
const isUnwieldy = (word) => word.length > 25 || /\w[./@=:_]+\w/.test(word);

function rectsOf(node, from = 0, to = node.length) {
  const range = document.createRange();
  range.setStart(node, from);
  range.setEnd(node, to);
  return [...range.getClientRects()].filter((it) => it.width > 0);
}

function* shownTexts() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && isShown(node.parentElement) && !node.parentElement.closest('select, textarea')) yield node;
  }
}

function findSidewaysScrolls() {
  if (document.documentElement.scrollWidth > screenWidth) {
    const culprit = shown('body *').findLast((it) => it.getBoundingClientRect().right > screenWidth + SLACK);
    report('sideways scroll', culprit ?? document.body);
  }
  for (const box of shown('body :not(input, textarea)')) {
    if (/auto|scroll/.test(getComputedStyle(box).overflowX) && box.scrollWidth > box.clientWidth + SLACK) {
      report('sideways scroll', box);
    }
  }
}

function findBrokenWords(node) {
  if (node.parentElement.closest('pre, code') || rectsOf(node).length < 2) return;
  for (const token of node.data.matchAll(/\S+/g)) {
    if (isUnwieldy(token[0])) continue;
    for (const word of token[0].matchAll(/[\p{L}\d]{2,}/gu)) {
      const from = token.index + word.index;
      const rects = rectsOf(node, from, from + word[0].length);
      if (rects.some((it) => it.top >= rects[0].bottom - it.height / 2)) report('broken word', node.parentElement, word[0]);
    }
  }
}

// Text that leaves one of the boxes around it is either cut off or written over its neighbour.
function findTextOutsideItsBox(node) {
  const rects = rectsOf(node).filter((it) => it.width > 6); // A space at the end of a line may hang out.
  let floats = false;
  for (let box = node.parentElement; box; box = box.parentElement) {
    const style = getComputedStyle(box);
    if (/auto|scroll/.test(style.overflowX)) return;
    if (!/^(inline|contents)$/.test(style.display) && (!floats || style.overflowX !== 'visible' || !box.parentElement)) {
      const edges = box.getBoundingClientRect();
      const leaves = (it) => it.left < edges.left - SLACK || it.right > edges.right + SLACK
        || (style.overflowY !== 'visible' && it.bottom > edges.bottom + it.height / 4);
      if (rects.some(leaves)) {
        const isNameOrUrl = node.parentElement.closest('a, summary') || node.data.split(/\s+/).some(isUnwieldy);
        if (style.textOverflow !== 'ellipsis' || !isNameOrUrl) report('cut off', node.parentElement, node.data);
        return;
      }
    }
    floats ||= style.position === 'absolute';
  }
}

function findTextTooLongForItsControl() {
  const ruler = document.createElement('canvas').getContext('2d');
  for (const control of shown('select:not([multiple]), input[placeholder]')) {
    const isSelect = control.tagName === 'SELECT';
    const text = isSelect ? control.selectedOptions[0]?.label ?? '' : control.value ? '' : control.placeholder;
    const style = getComputedStyle(control);
    const arrow = isSelect ? 16 : 0;
    const room = control.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - arrow;
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (ruler.measureText(text).width > room + SLACK && !text.split(/\s+/).some(isUnwieldy)) report('cut off', control, text);
  }
}

function findPicturesWithoutASize() {
  const isUnder = (pixels) => (element) => {
    const { width, height } = element.getBoundingClientRect();
    return Math.min(width, height) < pixels;
  };
  for (const picture of shown('svg, img, canvas, [role=img]')) {
    const bars = [...picture.querySelectorAll('i')].filter(isShown);
    if (isUnder(8)(picture) || bars.some(isUnder(1))) report('no size', picture, '');
  }
}

// Stricter than axe, which takes a placeholder for a label.
function findControlsWithoutALabel() {
  for (const control of shown('input:not([type=submit]), select, textarea')) {
    const hasLabel = [...control.labels].some((it) => it.textContent.trim());
    if (!hasLabel && !control.ariaLabel && !control.hasAttribute('aria-labelledby')) report('no label', control, '');
  }
}

function findControlsThatHideAMethodOfTheirForm() {
  for (const control of document.querySelectorAll('form [name]')) {
    if (typeof document.createElement('form')[control.name] === 'function') report('hides a method', control, '');
  }
}

findSidewaysScrolls();
for (const node of shownTexts()) {
  findBrokenWords(node);
  findTextOutsideItsBox(node);
}
findTextTooLongForItsControl();
findPicturesWithoutASize();
findControlsWithoutALabel();
findControlsThatHideAMethodOfTheirForm();
return [...faults];
