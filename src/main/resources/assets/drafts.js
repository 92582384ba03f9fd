// Sending one form of a page would drop the text that was typed into its other forms, and switching the language that of all its
// forms. The next page gets that text back if it has the same form, and otherwise says what was not saved. Secrets are never stored,
// so they are only named.
(() => {
  const KEY = 'drafts';
  const SENT_KEY = 'sent-form';
  const forms = () => [...document.querySelectorAll('main form[method=post]')];
  const nameOf = (form) => `${workspace.content} ${form.getAttribute('action')}`;
  const controls = (form) => [...form.querySelectorAll('input[name]:not([type=hidden]), select[name], textarea[name]')];
  const isBox = (it) => it.type === 'checkbox' || it.type === 'radio';
  const isText = (it) => !isBox(it) && it.tagName !== 'SELECT';
  const isStorable = (it) => it.type !== 'password' && it.type !== 'file' && !('secret' in it.dataset);

  function isChanged(control) {
    if (isBox(control)) return control.checked !== control.defaultChecked;
    if (isText(control)) return control.value.trim() !== control.defaultValue.trim();
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((it) => it.defaultSelected));
  }

  function draftOf(form, evenWithoutText = false) {
    // A form that was refused came back with what was typed as its starting values.
    const refused = form.querySelector('[aria-invalid]');
    const changed = controls(form).filter((it) => isChanged(it) || (refused && isText(it) && it.value));
    if (!evenWithoutText && !changed.some(isText)) return [];
    return changed.map((it) => ({
      form: nameOf(form),
      name: it.name,
      value: isStorable(it) ? it.value : null,
      box: isBox(it),
      checked: it.checked,
      label: (it.labels[0] ?? it.closest('.field')?.querySelector('label'))?.textContent.trim() ?? it.ariaLabel ?? it.name,
    }));
  }

  /** Returns false if this page has no place for the field. */
  function restore(field) {
    const control = forms().filter((form) => nameOf(form) === field.form).flatMap(controls)
      .find((it) => it.name === field.name && (!isBox(it) || it.value === field.value));
    if (!control || field.value === null) return false;
    Object.assign(control, isBox(control) ? { checked: field.checked } : { value: field.value });
    control.closest('details')?.setAttribute('open', '');
    return true;
  }

  // A page that answers a form, such as a preview or a refusal, cannot be fetched again in another language. The switch leads to the
  // page that the form was on, with what was sent.
  if (!('answer' in workspace.dataset)) sessionStorage.removeItem(SENT_KEY);
  const sent = JSON.parse(sessionStorage.getItem(SENT_KEY));
  // A form that was accepted may have been saved, so its fields are never reported as lost.
  const sentFields = (sent?.fields ?? []).map((field) => ({ ...field, quiet: !('refused' in workspace.dataset) }));
  // Lists and previews keep their own ticks.
  const wholeDraftOf = (form) => draftOf(form, !document.querySelector('[data-list], [data-keeps-ticks]'));

  document.addEventListener('submit', ({ target, defaultPrevented }) => {
    if (defaultPrevented || !forms().includes(target)) return;
    const fields = forms().filter((form) => form !== target).flatMap((form) => draftOf(form));
    if (fields.length) sessionStorage.setItem(KEY, JSON.stringify(fields));
    const page = sent?.page ?? ('answer' in workspace.dataset ? '/' : location.href);
    sessionStorage.setItem(SENT_KEY, JSON.stringify({ page, fields: withLatest(sentFields, wholeDraftOf(target)) }));
  });

  function withLatest(earlier, latest) {
    const keyOf = (field) => `${field.form} ${field.name} ${field.box ? field.value : ''}`;
    const replaced = new Set(latest.map(keyOf));
    return [...earlier.filter((field) => !replaced.has(keyOf(field))), ...latest];
  }

  document.addEventListener('click', (event) => {
    const link = event.target.closest('a[data-language]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    sessionStorage.setItem(KEY, JSON.stringify(withLatest(sentFields, forms().flatMap(wholeDraftOf))));
    if (!sent) return;
    const back = new URL(sent.page, location.href);
    back.searchParams.delete('lang');
    const address = new URL(link.href);
    address.searchParams.set('back', back.pathname + back.search);
    link.href = address;
  });

  const waiting = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  sessionStorage.removeItem(KEY);
  const lost = new Set(waiting.filter((field) => !restore(field) && !field.quiet).map((field) => field.label));
  if (lost.size) {
    const notice = document.getElementById('unsaved');
    notice.append(` ${[...lost].join(', ')}`);
    notice.hidden = false;
  }
})();
