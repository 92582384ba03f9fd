// Brings a form's first error into view, and ignores the second click of a double one.
document.addEventListener('DOMContentLoaded', () => {
  const error = document.querySelector('main :is([aria-invalid], [role=alert]):not([hidden])');
  if (!error) return;
  for (let fold = error.closest('details'); fold; fold = fold.parentElement.closest('details')) fold.open = true;
  (error.closest('.field') ?? error).scrollIntoView({ block: 'center' });
  error.focus({ preventScroll: true });
});

let sentAt = new WeakMap();
document.addEventListener('submit', (event) => {
  if (event.defaultPrevented || event.target.getAttribute('method') !== 'post') return;
  if (performance.now() - (sentAt.get(event.target) ?? -Infinity) < 2000) event.preventDefault();
  else sentAt.set(event.target, performance.now());
});

addEventListener('pageshow', (event) => {
  if (!event.persisted) return;
  sentAt = new WeakMap();
  // After Back, a press on a lone button such as "Send a test" is a new request, and no repeat. See OnceOnly.java.
  for (const id of document.querySelectorAll('[name=submission]')) {
    if (!id.form.querySelector('input:not([type=hidden]), select, textarea')) id.value = `form_${Math.random()}`;
  }
});

// Enter on a tick box would send its form, and so act on a list that is still being ticked.
document.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && event.target.type === 'checkbox') event.preventDefault();
});

// A field that the browser refuses cannot be shown while it is folded away.
document.addEventListener('invalid', ({ target }) => target.closest('details')?.setAttribute('open', ''), true);
