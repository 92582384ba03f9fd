// Keeps this tab in the workspace that it shows, whichever one another tab enters. See TabWorkspace.java.
const workspace = document.querySelector('meta[name=workspace]');
const workspaceHeader = { 'Vitrina-Workspace': workspace.content };

function fetchInWorkspace(address, options) {
  return fetch(address, { ...options, headers: workspaceHeader });
}

document.addEventListener('htmx:configRequest', (event) => Object.assign(event.detail.headers, workspaceHeader));

function addressIn(id, path = location.href) {
  const address = new URL(path, location.href);
  address.searchParams.set('workspace', id);
  return address;
}

// A refused form's page has the form's action as its address, from which its links take their workspace.
addEventListener('submit', ({ target: form, defaultPrevented }) => {
  const action = form.getAttribute('action');
  if (defaultPrevented || !action || !form.querySelector('[type=hidden][name=workspace]')) return;
  form.setAttribute('action', addressIn(workspace.content, action));
  // The browser has read the action by then. Other scripts know a form by its plain one.
  setTimeout(() => form.setAttribute('action', action));
});

function rememberWorkspace(inAddress) {
  // A refused form's page is left alone: with a changed entry in the history, a reload would GET an address that takes only POST.
  if ('refused' in workspace.dataset) return;
  history.replaceState({ ...history.state, workspace: workspace.content }, '', inAddress ? addressIn(workspace.content) : location.href);
}

// A person with one workspace has plain addresses. If they have gained another since, Back or a reload may have fetched that one.
const shownBefore = history.state?.workspace ?? workspace.content;
if (shownBefore !== workspace.content && !new URLSearchParams(location.search).has('workspace')) {
  document.body.hidden = true;
  location.replace(addressIn(shownBefore));
} else {
  // After the other scripts, which compare the address with the link that led here.
  document.addEventListener('DOMContentLoaded', () => rememberWorkspace('several' in workspace.dataset));
  const otherTabs = new BroadcastChannel('workspace');
  otherTabs.onmessage = ({ data }) => data !== workspace.content && rememberWorkspace(true);
  otherTabs.postMessage(workspace.content);
}
