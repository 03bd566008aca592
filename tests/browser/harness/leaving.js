// Runs in each page before anything else. `leave()` ends all that the page is doing and empties its
// storage, so that the next test can load its own page in the same place.

(() => {
  const opened = [];
  for (const name of ["WebSocket", "AudioContext"]) {
    globalThis[name] = new Proxy(globalThis[name], {
      construct(...args) {
        opened.push(Reflect.construct(...args));
        return opened.at(-1);
      },
    });
  }

  const setTimer = setTimeout.bind(globalThis);
  globalThis.leave = () => {
    for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
      globalThis[name] = () => 0;
    }
    // Timers are numbered in order.
    for (let timer = setTimer(() => {}); timer > 0; timer--) clearTimeout(timer);
    for (const each of opened) {
      if (each instanceof AudioContext) each.suspend();
      else Object.assign(each, { onmessage: null, onclose: null }).close();
    }
    // What was under way may fail now, and that is no fault of the next test.
    for (const name of ["error", "unhandledrejection"]) {
      addEventListener(name, (event) => event.preventDefault());
    }
    localStorage.clear();
    sessionStorage.clear();
    Storage.prototype.setItem = () => {};
    return true;
  };
})();
