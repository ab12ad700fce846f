// Plays a stored battle again. The page holds every round, and this shows those up to a moment.
(() => {
  const BREATH_MS = 900;
  const rounds = all("#log [data-round]");
  const moments = all("template.moment");
  const slider = $("#moment");
  let timer;

  function show(moment) {
    slider.value = moment;
    const now = slider.valueAsNumber;
    for (const plate of moments[now].content.children) {
      document.getElementById(plate.id).replaceWith(plate.cloneNode(true));
    }
    rounds.forEach((round, index) => (round.hidden = index >= now));
    $("#log .closing").hidden = now < rounds.length;
    $("#log").scrollTop = $("#log").scrollHeight;
    $("#shown").value = `Round ${now} of ${rounds.length}`;
    $("#back").ariaDisabled = now === 0;
    $("#step").ariaDisabled = now === rounds.length;
    const across = `${(100 * now) / (rounds.length || 1)}%`;
    for (const end of ["x1", "x2"]) $(".cursor").setAttribute(end, across);
  }

  // Gives how long the round takes to act out.
  function step() {
    const next = rounds[slider.valueAsNumber];
    if (!next) return 0;
    show(slider.valueAsNumber + 1);
    return actOut(next);
  }

  function setTimer(next) {
    clearTimeout(timer);
    timer = next;
    $("#play span").textContent = timer ? "Pause" : "Play";
    $("#play").classList.toggle("playing", Boolean(timer));
  }

  function play() {
    const lasts = step();
    setTimer(slider.valueAsNumber < rounds.length && setTimeout(play, lasts + BREATH_MS));
  }

  function toggle() {
    if (timer) return setTimer();
    if (slider.valueAsNumber === rounds.length) show(0);
    play();
  }

  const paused = (action) => () => {
    setTimer();
    action();
  };
  $("#play").addEventListener("click", toggle);
  $("#step").addEventListener("click", paused(step));
  $("#back").addEventListener("click", paused(() => show(slider.valueAsNumber - 1)));
  slider.addEventListener("input", paused(() => show(slider.value)));
  document.addEventListener("keydown", (event) => {
    if (event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
    ({ ArrowLeft: $("#back"), ArrowRight: $("#step") })[event.key]?.click();
  });

  // The review links to a round as #round-N.
  const linked = location.hash.match(/^#round-([1-9]\d*)$/);
  show(linked ? linked[1] - 1 : 0);
  if (linked) step();
})();
