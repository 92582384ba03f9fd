// A group's box ticks or unticks all of the group's boxes, and shows whether all, some or none of them are ticked.
for (const whole of document.querySelectorAll('[data-whole-group]')) {
  const group = whole.closest('.tickgroup');
  const boxes = [...group.querySelectorAll('[type=checkbox][name]')];
  const show = () => {
    whole.checked = boxes.every((box) => box.checked);
    whole.indeterminate = !whole.checked && boxes.some((box) => box.checked);
  };
  group.addEventListener('change', ({ target }) => {
    if (target === whole) for (const box of boxes) box.checked = whole.checked;
    show();
  });
  // After Back, the browser restores the boxes without a change event.
  addEventListener('pageshow', () => setTimeout(show));
  whole.hidden = false;
  show();
}
