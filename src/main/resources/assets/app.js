// Pages work without this. It shows times in the viewer's zone, runs the countdown, and says when a page is stale.
const localTime = new Intl.DateTimeFormat(undefined, {
  month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit',
});

function enhance() {
  for (const time of document.querySelectorAll('time:not([title])')) {
    time.title = time.textContent;
    time.textContent = localTime.format(new Date(time.dateTime));
  }
  for (const countdown of document.querySelectorAll('[data-countdown]')) {
    // From the server's figure, since the viewer's clock may be off.
    countdown.due ??= performance.now() + Number(countdown.dataset.countdown);
    const seconds = Math.ceil((countdown.due - performance.now()) / 1000);
    if (seconds <= 60) countdown.textContent = seconds > 0 ? `${seconds} s` : 'now';
  }
}

enhance();
setInterval(enhance, 500);
document.addEventListener('htmx:afterSwap', enhance);
document.addEventListener('htmx:afterRequest', (event) => {
  document.getElementById('stale').hidden = event.detail.successful;
});
document.addEventListener('htmx:beforeRequest', (event) => {
  // A refresh would clear text that someone is copying, and nobody sees one in a hidden tab.
  if (document.hidden || !getSelection().isCollapsed) event.preventDefault();
});
