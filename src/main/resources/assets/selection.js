// Keeps what is ticked in a list of monitors. The boxes only show it, so a monitor's copies in several groups agree, and ticks
// outlast a refresh, the next page and Back. SelectionForm.java reads what is sent.
const PICK = 'pick:';
const MEMBERS = 'members:';
const ALL = 'all';

class TickedMonitors {
  /** By id, the groups of each monitor that was ticked singly, and of each that was unticked within a ticked group. */
  picked = new Map();
  except = new Map();
  /** By name, the fingerprint that each ticked group had when it was ticked. */
  groups = new Map();

  static parse(json) {
    const ticks = new TickedMonitors();
    for (const [name, entries] of Object.entries(JSON.parse(json ?? '{}'))) ticks[name] = new Map(entries);
    return ticks;
  }

  toJSON() {
    return { picked: [...this.picked], except: [...this.except], groups: [...this.groups] };
  }

  covers(groups) {
    return groups.some((group) => this.groups.has(group));
  }

  has(id, groups) {
    return this.picked.has(id) || (this.covers(groups) && !this.except.has(id));
  }

  setMonitor(id, groups, ticked) {
    this.picked.delete(id);
    this.except.delete(id);
    if (ticked !== this.covers(groups)) (ticked ? this.picked : this.except).set(id, groups);
  }

  setGroup(name, fingerprint, ticked) {
    if (name === ALL) this.groups.clear();
    if (ticked) this.groups.set(name, fingerprint);
    else this.groups.delete(name);
    for (const [id, groups] of this.picked) if (groups.includes(name)) this.picked.delete(id);
    for (const [id, groups] of this.except) if (ticked ? groups.includes(name) : !this.covers(groups)) this.except.delete(id);
  }

  /** 'whole', 'part' or 'none'. */
  extentOf(name) {
    const anyIn = (monitors) => [...monitors.values()].some((groups) => groups.includes(name));
    if (this.covers([ALL, name])) return anyIn(this.except) ? 'part' : 'whole';
    return anyIn(this.picked) || (name === ALL && this.groups.size) ? 'part' : 'none';
  }
}

/** Where this tab keeps its ticks. An entry in its history names its selection, and the list's next page takes that name over. */
class TickStore {
  constructor(list) {
    const latest = this.read('selection') ?? '';
    const cameFromList = /^\/(monitors(\/(picked|bulk|deleted))?|sent)$/.test(document.referrer && new URL(document.referrer).pathname);
    const goesOn = cameFromList && latest.endsWith(` ${list}`) && !document.querySelector('[data-flash]');
    this.name = history.state?.selection ?? (goesOn ? latest : `selection ${Math.random()} ${list}`);
    history.replaceState({ selection: this.name }, '');
  }

  load() {
    this.write('selection', this.name);
    return TickedMonitors.parse(this.read(this.name));
  }

  save(ticks) {
    this.write(this.name, JSON.stringify(ticks));
  }

  // Where storage is forbidden or full, ticks last as long as the page.
  read(key) {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    }
  }

  write(key, value) {
    try {
      sessionStorage.setItem(key, value);
    } catch {
      if (this.read(key) !== null) sessionStorage.removeItem(key);
    }
  }
}

class SelectionBar {
  drawn = 0;

  constructor(list) {
    this.store = new TickStore(list);
    this.ticks = this.store.load();
    this.draw();
    addEventListener('pageshow', () => {
      this.ticks = this.store.load();
      this.draw();
    });
    document.addEventListener('htmx:afterSwap', () => this.draw());
    document.addEventListener('change', ({ target }) => this.change(target));
    document.addEventListener('click', ({ target }) => target.matches('[data-untick]') && this.update(new TickedMonitors()));
    document.addEventListener('formdata', ({ target, formData }) => target.id === 'selection' && this.fill(formData), true);
  }

  get form() {
    return document.getElementById('selection');
  }

  rows() {
    return [...document.querySelectorAll('[data-groups]')]
      .map((box) => ({ box, id: box.name.slice(PICK.length), groups: JSON.parse(box.dataset.groups) }));
  }

  groupBoxes() {
    return [...document.querySelectorAll('[data-size]')];
  }

  change(box) {
    if (box.matches('[data-size]')) {
      this.ticks.setGroup(box.name, this.form.elements.namedItem(MEMBERS + box.name).value, box.checked);
    } else if (box.matches('[data-groups], [data-tick-all]')) {
      const rows = this.rows().filter((row) => row.box === box || box.matches('[data-tick-all]'));
      rows.forEach((row) => this.ticks.setMonitor(row.id, row.groups, box.checked));
    } else {
      return;
    }
    this.update(this.ticks);
  }

  update(ticks) {
    this.ticks = ticks;
    this.store.save(ticks);
    this.draw();
  }

  fill(data) {
    for (const { box } of this.rows()) data.delete(box.name);
    for (const box of this.groupBoxes()) [box.name, MEMBERS + box.name].forEach((name) => data.delete(name));
    data.set('ids', [...this.ticks.picked.keys()].join(' '));
    data.set('except', [...this.ticks.except.keys()].join(' '));
    for (const [name, fingerprint] of this.ticks.groups) {
      data.set(name, 'true');
      data.set(MEMBERS + name, fingerprint);
    }
  }

  draw() {
    if (!this.form) return;
    this.form.autocomplete = 'off'; // or the browser would tick boxes by itself after Back
    const rows = this.rows();
    rows.forEach((row) => (row.box.checked = this.ticks.has(row.id, row.groups)));
    const shown = rows.filter((row) => row.box.checked);
    const show = (box, extent) => Object.assign(box, { checked: extent === 'whole', indeterminate: extent === 'part' });
    for (const box of this.groupBoxes()) {
      show(box, this.ticks.extentOf(box.name));
      box.disabled = box.name !== ALL && this.ticks.groups.has(ALL);
    }
    for (const box of document.querySelectorAll('[data-tick-all]')) {
      show(box, shown.length === 0 ? 'none' : shown.length === rows.length ? 'whole' : 'part').hidden = false;
    }
    this.form.querySelector('[data-ticked]').hidden = !this.ticks.picked.size && !this.ticks.groups.size;
    this.drawCount(new Set(shown.map((row) => row.id)).size);
  }

  async drawCount(shown) {
    const turn = ++this.drawn;
    const output = this.form.querySelector('output');
    const elsewhere = this.form.querySelector('[data-elsewhere]');
    output.textContent = '…';
    const count = (await this.countGroups()) + this.ticks.picked.size - this.ticks.except.size;
    if (turn !== this.drawn || Number.isNaN(count)) return;
    output.textContent = Math.max(count, shown);
    elsewhere.textContent = count > shown ? elsewhere.dataset.elsewhere.replace('{0}', count - shown) : '';
  }

  /** Groups may share monitors, so only the server can count several. */
  async countGroups() {
    const names = [...this.ticks.groups.keys()];
    const only = names.length === 1 && this.groupBoxes().find((box) => box.name === names[0]);
    if (only || !names.length) return only ? Number(only.dataset.size) : 0;
    const query = new URLSearchParams(location.search);
    names.forEach((name) => query.append('of', name));
    return fetchInWorkspace(`/choices/count?${query}`).then((answer) => answer.text()).then(Number, () => NaN);
  }
}

const selectableList = document.querySelector('[data-list]');
if (selectableList) new SelectionBar(selectableList.dataset.list);
