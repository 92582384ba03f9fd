// Pages work without this. It shows times in the viewer's zone, runs the countdown, keeps the tab's title and icon
// true, and says when a page is stale.
const language = navigator.languages.find((it) => it.startsWith(document.documentElement.lang)) ?? document.documentElement.lang;
const day = { month: 'short', day: 'numeric' };
const clock = { hour: '2-digit', minute: '2-digit' };
const formats = Object.fromEntries(Object.entries({
  day, clock, seconds: { ...day, ...clock, second: '2-digit' }, thisYear: { ...day, ...clock }, otherYear: { year: 'numeric', ...day, ...clock },
}).map(([name, parts]) => [name, new Intl.DateTimeFormat(language, parts)]));

function localTime(at, format) {
  return (formats[format] ?? (at.getFullYear() === new Date().getFullYear() ? formats.thisYear : formats.otherYear)).format(at);
}

function enhance() {
  for (const time of document.querySelectorAll('time:not([title])')) {
    time.title = time.textContent;
    time.textContent = localTime(new Date(time.dateTime), time.dataset.format);
  }
  for (const countdown of document.querySelectorAll('[data-countdown]')) {
    // From the server's figure, since the viewer's clock may be off.
    countdown.due ??= performance.now() + Number(countdown.dataset.countdown);
    const seconds = Math.ceil((countdown.due - performance.now()) / 1000);
    if (seconds <= 60) countdown.textContent = `${Math.max(0, seconds)} s`;
  }
}

// A filter by days must mean the same days as the times that are shown. A link may hold someone else's zone, or none.
function useBrowserZone(field) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!field || !zone || field.getAttribute('value') === zone) return;
  field.value = zone;
  document.getElementById('zone').textContent = zone;
  if (![...field.form.querySelectorAll('[type=date]')].some((day) => day.defaultValue)) return;
  const address = new URL(location.href);
  address.searchParams.set(field.name, zone);
  location.replace(address);
}

// Also in a hidden tab, where the title and the icon are all that is seen.
async function showTrouble() {
  const down = await fetchInWorkspace('/down', { redirect: 'error' }).then((answer) => (answer.ok ? answer.text() : '?')).catch(() => '?');
  document.title = (down === '0' ? '' : `(${down}) `) + document.title.replace(/^\([\d?]+\) /, '');
  const icon = document.querySelector('link[rel=icon]');
  const wanted = `/assets/icon${down === '0' ? '' : '-down'}.svg`;
  if (icon.getAttribute('href') !== wanted) icon.href = wanted;
}

useBrowserZone(document.querySelector('[data-browser-zone]'));
enhance();
setInterval(enhance, 500);
setInterval(showTrouble, 15_000);
document.addEventListener('htmx:afterSwap', enhance);
document.addEventListener('htmx:afterRequest', (event) => {
  document.getElementById('stale').hidden = event.detail.successful;
});
document.addEventListener('htmx:beforeRequest', (event) => {
  // A refresh would clear text that someone is copying or a question that they are answering, and nobody sees one in a hidden tab.
  if (document.hidden || !getSelection().isCollapsed || event.target.querySelector('.confirm[open]')) event.preventDefault();
});
document.addEventListener('htmx:beforeSwap', (event) => {
  // A refresh replaces links, buttons and boxes, and someone would lose their place.
  const focused = document.activeElement;
  const restore = () => {
    if (focused.isConnected) return;
    const same = (it) => it.textContent === focused.textContent && it.href === focused.href && it.name === focused.name;
    [...document.querySelectorAll(`main ${focused.tagName}`)].find(same)?.focus({ preventScroll: true });
  };
  document.addEventListener('htmx:afterSwap', restore, { once: true });
});
document.addEventListener('click', (event) => {
  for (const menu of document.querySelectorAll('.menu')) menu.open &&= menu.contains(event.target);
});
document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') document.querySelectorAll('.menu').forEach((menu) => menu.removeAttribute('open'));
});
addEventListener('pageshow', (event) => {
  // Back may show a page as it was left, so the parts that refresh themselves do so at once.
  if (!event.persisted) return;
  for (const part of document.querySelectorAll('[hx-trigger^=every]')) htmx.ajax('GET', part.getAttribute('hx-get'), { source: part });
});
document.addEventListener('change', ({ target }) => {
  // The box above a table ticks its rows. Lists whose ticks outlast a page are left to selection.js.
  const table = target.closest('table');
  const all = table?.querySelector('[data-tick-all]');
  if (!all || document.querySelector('[data-list]')) return;
  const boxes = [...table.querySelectorAll('tbody [type=checkbox]')];
  if (target === all) boxes.forEach((box) => (box.checked = all.checked));
  all.checked = boxes.every((box) => box.checked);
  all.indeterminate = !all.checked && boxes.some((box) => box.checked);
});
