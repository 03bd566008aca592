// Runs in each page before anything else. It tells when the page has nothing left to do, works
// Sidearm's controls, and reads what is on the screen.

(() => {
  /** A timer this short is work in hand. Longer ones are timeouts and retries. */
  const SHORT_MS = 200;
  const PONG = /^\{"kind": "reply", "reply": \d+\}$/;
  const later = setTimeout.bind(globalThis);
  const forget = clearTimeout.bind(globalThis);
  const timers = new Set();
  const unanswered = new Map();
  let events = 0;
  let pinging = false;

  globalThis.setTimeout = (work, delay = 0, ...args) => {
    const id = later(() => {
      if (timers.delete(id)) events++;
      work(...args);
    }, delay);
    if (delay <= SHORT_MS) timers.add(id);
    return id;
  };
  globalThis.clearTimeout = (id) => {
    timers.delete(id);
    forget(id);
  };

  /** What a frame asks or answers: a request to the bridge, or a call to the GM's tab. */
  function idOf(data, kinds) {
    if (typeof data !== "string") return MessagePack.decode(data).id;
    const message = data.includes('"relay"') && JSON.parse(data).payload?.message;
    return kinds.includes(message?.kind) ? message.id : null;
  }

  globalThis.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      unanswered.set(this, new Set());
      this.addEventListener("close", () => unanswered.delete(this));
      this.addEventListener("message", ({ data }) => {
        unanswered.get(this).delete(idOf(data, ["result", "trouble"]));
        // A call that the GM's last tab left unanswered is sent again, or has expired.
        if (/"kind": "beacon"/.test(data)) unanswered.get(this).clear();
        if (!PONG.test(data)) events++;
      });
    }
    send(data) {
      const id = idOf(data, ["call"]);
      if (id !== null) unanswered.get(this)?.add(id);
      if (!pinging) events++;
      super.send(data);
    }
  };

  // Nobody looks at these pages, and painting them would take most of the time.
  addEventListener("DOMContentLoaded", () => {
    document.documentElement.style.opacity = 0;
  });

  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const pick = (list, luck) => list[Math.floor(luck * list.length)];
  const isLive = (control) => !control.disabled && control.ariaDisabled !== "true";
  const isBusy = () => timers.size > 0 || [...unanswered.values()].some((ids) => ids.size > 0);
  const api = () => game.modules.get("sidearm").api;

  function describe(control) {
    const row = control.closest("[data-lever], [data-question], [data-weapon]")?.dataset;
    const within = row ? `${row.lever ?? row.question ?? row.weapon}: ` : "";
    return within + (control.dataset.do ?? control.dataset.sidearm ?? control.name);
  }

  /** A list's empty entry is chosen only if it has no other. */
  function choices(list) {
    const real = [...list.options].filter(({ value }) => value !== "");
    return real.length > 0 ? real : [...list.options];
  }

  function smallNumber({ min, max }, luck) {
    const [least, most] = [Math.max(min || -2, -2), Math.min(max || 9, 9)];
    return least + Math.floor(luck * (most - least + 1));
  }

  function change(input, luck) {
    if (input.type === "radio") return `${click(input, 1)} = ${input.value}`;
    if (input.type === "checkbox") input.checked = !input.checked;
    else if (input.options) input.value = pick(choices(input), luck).value;
    else input.value = smallNumber(input, luck);
    input.dispatchEvent(new Event("change", { bubbles: true }));
    return `${describe(input)} = ${input.type === "checkbox" ? input.checked : input.value}`;
  }

  function click(button, clicks) {
    for (let detail = 1; detail <= clicks; detail++) {
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
    }
    return describe(button) + (clicks > 1 ? " twice" : "");
  }

  function card(root) {
    const row = (victim) => [
      victim.dataset.victim,
      victim.dataset.result,
      Number(victim.querySelector(".sa-damage")?.textContent.slice(1) ?? 0),
    ];
    return {
      badge: root.querySelector("[data-badge]:not([data-badge=ruled])")?.dataset.badge ?? null,
      unfolded: root.querySelector("[data-do=details]")?.ariaPressed === "true",
      rows: all(".sa-victim", root).map(row),
    };
  }

  /** Each text and label apart, so that the end of one never runs into the next. */
  function texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) found.push(walker.currentNode.data.trim());
    for (const one of all("[title], [aria-label]", root)) found.push(one.title, one.ariaLabel);
    return found;
  }

  const alreadyRead = new Set();

  globalThis.evening = {
    /** Waits until this page is idle. The count rises with everything that it does or hears. */
    async idle(patience) {
      const { ask } = standin;
      const deadline = Date.now() + patience;
      let before;
      do {
        while (isBusy() && Date.now() < deadline) await new Promise((go) => later(go, 15));
        before = events;
        pinging = true;
        const reply = ask("ping");
        pinging = false;
        await reply;
      } while (events !== before && Date.now() < deadline);
      return { events, busy: isBusy() || api().status() !== "ready" };
    },

    /** Works one of the live controls that match. Null if there is none. */
    use(selector, which, luck, clicks) {
      const control = pick(all(selector).filter(isLive), which);
      if (!control) return null;
      return control.matches("button") ? click(control, clicks) : change(control, luck);
    },

    /** Null unless Sidearm is waiting for a click on the map. */
    point(point) {
      if (!document.body.classList.contains("sidearm-picking")) return null;
      const { x: clientX, y: clientY } = canvas.clientCoordinatesFromCanvas(point);
      const press = new PointerEvent("pointerdown", { bubbles: true, clientX, clientY });
      canvas.app.view.dispatchEvent(press);
      return true;
    },

    choose(selected, targets) {
      for (const token of canvas.tokens.controlled) {
        if (!selected.includes(token.id)) token.release();
      }
      for (const id of selected) canvas.tokens.get(id).control({ releaseOthers: false });
      canvas.tokens.setTargets(targets);
    },

    close(names) {
      for (const name of names) {
        for (const root of all(`[data-window=${name}]`)) {
          root.closest(".application").querySelector('[aria-label="Close Window"]').click();
        }
      }
    },

    /** `texts` and `toasts` hold only what is new since the last look. */
    look() {
      const roots = all(".sidearm, .window-title");
      const fresh = [...new Set(roots.flatMap(texts))].filter((t) => t && !alreadyRead.has(t));
      for (const text of fresh) alreadyRead.add(text);
      const prompt = (root) => [
        root.closest(".application").id.replace("sidearm-prompt-", ""),
        all("[data-question]", root).map(({ dataset }) => [dataset.question, dataset.token]),
      ];
      return {
        texts: fresh,
        toasts: standin.toasts.splice(0).map(({ text }) => text),
        cards: Object.fromEntries(
          all(".sa-card[data-outcome]").map((one) => [one.dataset.outcome, card(one)]),
        ),
        prompts: Object.fromEntries(all("[data-window=prompt]").map(prompt)),
        waiting: all(".sa-status [data-do=prompts]").length > 0,
        busy: all(".sidearm[aria-busy=true], .sidearm[inert]").map(words),
      };
    },

    /** The guns on the action bar, and those of a preview asked for now. */
    async barAndPreview() {
      const shown = all(".sa-action-bar:not([hidden]) [data-gun]").map((gun) => [
        gun.dataset.gun,
        gun.querySelector("[data-badge]")?.textContent ?? null,
      ]);
      if (canvas.tokens.controlled.length !== 1) return [shown, []];
      const { weapons } = await api().preview();
      return [shown, weapons.map(({ id, state }) => [id, state])];
    },
  };
})();
