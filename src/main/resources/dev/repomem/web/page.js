// Answers as you type, a few keys, and a guard for unsaved edits. The server makes all markup.
'use strict';

const TYPING_PAUSE_MS = 120;

/** Submits a form on each change, one request at a time, and takes one element over from the answer. */
function followTyping(form) {
  const id = form.dataset.live;
  let timer;
  let busy = false;
  let again = false;

  function send() {
    again = busy;
    if (busy) return;
    busy = true;
    const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    const posts = form.method === 'post';
    const address = posts ? form.action : `${form.action}?${fields}`;
    // Unlike fetch, it parses the answer itself, so no string is ever turned into markup here.
    const request = new XMLHttpRequest();
    request.open(form.method, address);
    request.responseType = 'document';
    request.onloadend = () => {
      busy = false;
      if (again) return send();
      show(request.response);
      if (!posts) history.replaceState(null, '', address);
    };
    document.getElementById(id).setAttribute('aria-busy', 'true');
    request.send(posts ? fields : null);
  }

  function show(answer) {
    const fresh = answer?.getElementById(id) ?? failure(answer);
    document.getElementById(id).replaceWith(fresh);
    document.getElementById('spoken').textContent = fresh.dataset.spoken ?? fresh.textContent;
  }

  function failure(answer) {
    const notice = document.createElement('p');
    notice.id = id;
    notice.className = 'notice bad';
    notice.textContent = answer?.querySelector('h1')?.textContent ?? 'repomem ui does not answer. Is it still running?';
    return notice;
  }

  form.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(send, TYPING_PAUSE_MS);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    clearTimeout(timer);
    send();
  });
}

function guardUnsaved(form) {
  let unsaved = 'unsaved' in form.dataset;
  form.addEventListener('input', () => (unsaved = true));
  form.addEventListener('submit', () => (unsaved = false));
  addEventListener('beforeunload', (event) => unsaved && event.preventDefault());
}

/** A second click would be refused as outdated by the first, and its notice would hide the first one's. */
function submitOnce(form) {
  let sent = false;
  form.addEventListener('submit', (event) => {
    if (sent) event.preventDefault();
    sent = true;
  });
  addEventListener('pageshow', () => (sent = false));
}

function onKey(event) {
  const search = document.getElementById('q');
  const target = event.target;
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && target.matches('input, textarea')) {
    event.preventDefault();
    target.form.requestSubmit();
  }
  if (!search || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === '/' && !target.matches('input, textarea, select')) {
    event.preventDefault();
    search.focus();
    search.select();
  }
  const stops = [search, ...document.querySelectorAll('.rows .headline')];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && stops.includes(target)) {
    event.preventDefault();
    stops[stops.indexOf(target) + step]?.focus();
  }
}

document.querySelectorAll('form[data-live]').forEach(followTyping);
document.querySelectorAll('form[data-guarded]').forEach(guardUnsaved);
document.querySelectorAll('form[method=post]:not([data-live])').forEach(submitOnce);
document.addEventListener('keydown', onKey);
