// Keeps the boxes of a form that lists things to act on as the user left them, after a reload and after Back.
// The choices are stored in the tab's history entry, so a new visit starts afresh.
const listedBoxes = () => [...document.querySelectorAll('form[data-keeps-ticks] [type=checkbox][name]')];
const keyOfBox = (box) => `${box.name} ${box.getAttribute('aria-label') ?? ''}`;

// On the window, so that it runs after the listener that ticks a whole table.
addEventListener('change', ({ target, isTrusted }) => {
  if (!isTrusted || !target.closest('form[data-keeps-ticks]')) return;
  const ticks = { ...history.state?.ticks };
  for (const box of listedBoxes()) {
    // A tick is stored with its value, and is void once the box stands for something else, such as a redirect to another target.
    if (box.checked === box.defaultChecked) delete ticks[keyOfBox(box)];
    else ticks[keyOfBox(box)] = box.checked && box.value;
  }
  history.replaceState({ ...history.state, ticks }, '');
});

const restoredBoxes = new Map();
for (const box of listedBoxes()) {
  const stored = history.state?.ticks?.[keyOfBox(box)];
  if (stored === undefined) continue;
  box.checked = stored === box.value;
  restoredBoxes.set(box.closest('table'), box);
}
// One event a table brings the box above that table up to date.
restoredBoxes.forEach((box) => box.dispatchEvent(new Event('change', { bubbles: true })));
