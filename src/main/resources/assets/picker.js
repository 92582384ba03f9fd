// Turns a text area with one item a line into chips and a search box. The text area still holds what is sent.
function element(tag, properties = {}, attributes = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

class Picker {
  labels = new Map();
  choices = [];
  active = -1;
  asked = 0;
  isPickedAlready = false;

  constructor(root) {
    this.words = root.dataset;
    this.area = root.querySelector('textarea');
    this.list = element('ul', { id: `${this.area.id}-list`, hidden: true }, { role: 'listbox', 'aria-label': root.querySelector('label').textContent });
    this.input = element('input', { id: this.area.id, placeholder: this.words.prompt, autocomplete: 'off', spellcheck: false }, {
      role: 'combobox', autocapitalize: 'none', 'aria-autocomplete': 'list', 'aria-expanded': false, 'aria-controls': this.list.id,
    });
    for (const name of ['aria-invalid', 'aria-describedby']) {
      if (this.area.hasAttribute(name)) this.input.setAttribute(name, this.area.getAttribute(name));
      this.area.removeAttribute(name);
    }
    this.area.removeAttribute('id');
    this.area.hidden = true;
    this.area.autocomplete = 'off'; // or after Back the browser would change the text behind the chips
    this.box = element('div', { className: 'chips' });
    this.box.append(this.input, this.list);
    this.area.after(this.box);
    this.listen();
    this.drawChips();
  }

  listen() {
    this.input.addEventListener('input', () => this.search());
    addEventListener('pageshow', () => this.drawChips());
    this.input.addEventListener('blur', () => this.close());
    this.input.addEventListener('keydown', (event) => this.press(event));
    this.box.addEventListener('mousedown', (event) => {
      if (event.target.closest('button')) return;
      if (event.target !== this.input) event.preventDefault(); // keeps the focus in the search box
      if (this.list.contains(event.target)) return;
      this.input.focus();
      this.search();
    });
    // What was typed and not yet picked is sent too, so that it is either taken or named in an error.
    this.area.form.addEventListener('submit', () => this.input.value.trim() && this.add(this.exactly() ?? this.input.value.trim()));
  }

  values() {
    return this.area.value.split('\n').map((it) => it.trim()).filter(Boolean);
  }

  exactly() {
    return [...this.labels].find(([, label]) => label === this.input.value.trim())?.[0];
  }

  hold(values) {
    this.area.value = [...new Set(values)].join('\n');
    this.drawChips();
  }

  add(value) {
    this.hold([...this.values(), value]);
    this.clear();
  }

  clear() {
    this.input.value = '';
    this.close();
  }

  drawChips() {
    this.box.querySelectorAll('.chip').forEach((chip) => chip.remove());
    for (const value of this.values()) {
      const label = this.labels.get(value) ?? value.replace(/ \[mon_\w+]$/, '');
      const remove = element('button', { type: 'button', textContent: '×' }, { 'aria-label': this.words.remove.replace('{0}', () => label) });
      remove.addEventListener('click', () => {
        this.hold(this.values().filter((it) => it !== value));
        this.input.focus();
      });
      const chip = element('span', { className: 'chip' });
      chip.append(element('span', { textContent: label }), remove);
      this.input.before(chip);
    }
  }

  async ask(text) {
    const found = await fetchInWorkspace(`${this.words.from}?q=${encodeURIComponent(text)}`).then((answer) => answer.json()).catch(() => []);
    found.forEach((it) => this.labels.set(it.value, it.label));
    return found;
  }

  search() {
    const text = this.input.value.trim();
    const turn = ++this.asked;
    this.searching = this.ask(text).then((found) => {
      if (turn !== this.asked) return;
      this.choices = found.filter((it) => !this.values().includes(it.value));
      if (this.words.open && text && !found.some((it) => it.value === text)) {
        this.choices.unshift({ value: text, label: this.words.open.replace('{0}', () => text), hint: '' });
      }
      this.drawChoices();
      // The closest match comes first. If it is picked already, Enter must not pick the next one instead.
      this.isPickedAlready = this.values().includes(this.words.open ? text : found[0]?.value);
      this.activate(text && !this.isPickedAlready ? 0 : -1);
    });
  }

  drawChoices() {
    this.list.replaceChildren(...this.choices.map((choice, index) => {
      const option = element('li', { id: `${this.list.id}-${index}`, textContent: choice.label }, { role: 'option' });
      if (choice.hint) option.append(element('small', { textContent: choice.hint }));
      option.addEventListener('click', () => this.add(choice.value));
      return option;
    }));
    if (!this.choices.length) this.list.append(element('li', { textContent: this.words.none }, { role: 'option', 'aria-disabled': true }));
    this.list.hidden = false;
    this.input.setAttribute('aria-expanded', true);
  }

  activate(index) {
    this.active = index < this.choices.length ? index : -1;
    [...this.list.children].forEach((option, place) => option.setAttribute('aria-selected', place === this.active));
    const option = this.list.children[this.active];
    option?.scrollIntoView({ block: 'nearest' });
    if (option) this.input.setAttribute('aria-activedescendant', option.id);
    else this.input.removeAttribute('aria-activedescendant');
  }

  close() {
    this.asked++;
    this.list.hidden = true;
    this.input.setAttribute('aria-expanded', false);
    this.activate(-1);
  }

  async press(event) {
    const count = this.choices.length;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      if (this.list.hidden) this.search();
      else if (count) this.activate(event.key === 'ArrowDown' ? (this.active + 1) % count : (Math.max(0, this.active) + count - 1) % count);
    } else if (event.key === 'Enter' && (this.input.value || this.active >= 0)) {
      event.preventDefault();
      if (this.list.hidden) this.search();
      await this.searching;
      if (this.active >= 0) this.add(this.choices[this.active].value);
      else if (this.isPickedAlready) this.clear();
    } else if (event.key === 'Escape') {
      this.close();
    } else if (event.key === 'Backspace' && !this.input.value && !event.repeat) {
      this.hold(this.values().slice(0, -1));
    }
  }
}

document.querySelectorAll('.picker').forEach((root) => new Picker(root));
