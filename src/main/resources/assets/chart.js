// Gives the latency chart its values, on hover and by the arrow keys, and zooms into a range by dragging or Enter.
// The page redraws the chart every few seconds, so all of this is found anew from the document.
(() => {
  let shownAt = null;
  let draggedFrom = null;

  const plot = () => document.getElementById('plot');
  const bars = () => [...plot().querySelectorAll('g[data-at]')];
  const share = (event) => {
    const box = plot().getBoundingClientRect();
    return Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
  };
  const timeAt = (part) => Number(plot().dataset.from) + part * (plot().dataset.to - plot().dataset.from);
  const middle = (bar) => Number(bar.dataset.at) + plot().dataset.step / 2;
  const nearest = (time) => bars().reduce((best, bar) => (!best || Math.abs(middle(bar) - time) < Math.abs(middle(best) - time) ? bar : best), null);

  function show(bar) {
    const tip = document.getElementById('tip');
    shownAt = bar?.dataset.at ?? null;
    bars().forEach((it) => it.classList.toggle('chart-shown', it === bar));
    tip.hidden = !bar;
    if (!bar) return;
    const when = bar.dataset.day ?? localTime(new Date(Number(bar.dataset.at)));
    tip.replaceChildren(...[when, ...bar.dataset.values.split('\n')].flatMap((text) => [
      Object.assign(document.createElement('span'), { textContent: text }), ' ',
    ]));
  }

  // Another range is another page, so that it has a URL and Back works. That page opens where this one was left.
  function keepPlace(href, focusId) {
    sessionStorage.setItem('chart-place', JSON.stringify({ href, focusId, top: plot().getBoundingClientRect().top }));
  }

  function restorePlace() {
    const place = JSON.parse(sessionStorage.getItem('chart-place'));
    sessionStorage.removeItem('chart-place');
    if (place?.href !== location.href) return;
    scrollBy(0, plot().getBoundingClientRect().top - place.top);
    document.getElementById(place.focusId)?.focus({ preventScroll: true });
  }

  function zoom(from, to) {
    const address = new URL(location.pathname + location.search, location.href);
    const margin = Math.max(0, 10 * 60_000 - (to - from)) / 2;
    for (const name of ['range', 'cursor']) address.searchParams.delete(name);
    address.searchParams.set('from', Math.floor((from - margin) / 1000));
    address.searchParams.set('to', Math.ceil((to + margin) / 1000));
    keepPlace(address.href, 'plot');
    location.assign(address);
  }

  if (plot()) restorePlace();
  document.addEventListener('click', ({ target }) => {
    const link = target.closest('#ranges a');
    if (link) keepPlace(link.href, link.id);
  });

  document.addEventListener('pointerdown', (event) => {
    draggedFrom = event.target.closest('#plot') && event.button === 0 ? share(event) : null;
    if (draggedFrom !== null) show(nearest(timeAt(draggedFrom)));
  });
  document.addEventListener('pointermove', (event) => {
    if (event.target.closest?.('#plot')) show(nearest(timeAt(share(event))));
    else if (shownAt && document.activeElement !== plot()) show(null);
    if (draggedFrom === null) return;
    const range = document.getElementById('range');
    range.setAttribute('x', 1000 * Math.min(draggedFrom, share(event)));
    range.setAttribute('width', 1000 * Math.abs(draggedFrom - share(event)));
  });
  for (const end of ['pointerup', 'pointercancel']) {
    document.addEventListener(end, (event) => {
      if (draggedFrom === null) return;
      const [from, to] = [draggedFrom, share(event)].sort((one, other) => one - other);
      draggedFrom = null;
      document.getElementById('range').setAttribute('width', 0);
      if (end === 'pointerup' && to - from > 0.02) zoom(timeAt(from), timeAt(to));
    });
  }
  document.addEventListener('keydown', (event) => {
    if (event.target !== plot() || !bars().length) return;
    const all = bars();
    const index = all.findIndex((bar) => bar.dataset.at === shownAt);
    const next = { ArrowLeft: index < 0 ? all.length - 1 : index - 1, ArrowRight: index + 1, Home: 0, End: all.length - 1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      show(all[Math.min(all.length - 1, Math.max(0, next))]);
    } else if (event.key === 'Enter' && index >= 0) {
      const half = (timeAt(1) - timeAt(0)) / 12;
      zoom(middle(all[index]) - half, middle(all[index]) + half);
    } else if (event.key === 'Escape') {
      show(null);
    }
  });
  document.addEventListener('focusout', ({ target }) => target === plot() && document.hasFocus() && setTimeout(() => document.activeElement !== plot() && show(null)));
  document.addEventListener('htmx:beforeSwap', (event) => draggedFrom !== null && event.preventDefault());
  document.addEventListener('htmx:afterSettle', () => shownAt && plot() && show(bars().find((bar) => bar.dataset.at === shownAt)));
})();
