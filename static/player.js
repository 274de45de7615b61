// One player with a waveform for the whole table. Without this script, each link opens its clip.
const player = document.querySelector(".player");
const [caption, canvas, audio] = player.children;
let samples = new Float32Array();

function draw() {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  const peaks = Array.from({ length: width }, (_, x) =>
    samples
      .subarray((x * samples.length) / width, ((x + 1) * samples.length) / width)
      .reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
  );
  const scale = height / Math.max(...peaks, 1e-3);

  function paint() {
    pen.clearRect(0, 0, width, height);
    peaks.forEach((peak, x) => {
      pen.fillStyle = x / width < audio.currentTime / audio.duration ? "#1d5c63" : "#9fc4c3";
      pen.fillRect(x, (height - peak * scale) / 2, 1, Math.max(1, peak * scale));
    });
    if (!audio.paused) requestAnimationFrame(audio.onplay);
  }
  audio.onplay = audio.onseeked = paint;
  paint();
}

async function play(link) {
  const row = link.closest("tr");
  document.querySelector(".playing")?.classList.remove("playing");
  row.classList.add("playing");
  player.hidden = false;
  caption.textContent = row.querySelector("th span").textContent;
  audio.src = link.href;
  audio.play().catch(() => {}); // another click may have overtaken this one
  const clip = await (await fetch(link.href)).arrayBuffer();
  const decoded = await new OfflineAudioContext(1, 1, 16000).decodeAudioData(clip);
  if (audio.src === link.href) {
    samples = decoded.getChannelData(0);
    draw();
  }
}

for (const link of document.querySelectorAll(".play")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    play(link).catch(() => (caption.textContent = "This recording could not be loaded."));
  });
}
canvas.addEventListener("click", (event) => {
  audio.currentTime = (audio.duration * event.offsetX) / canvas.clientWidth;
});
addEventListener("resize", draw);
