// Groups the cells into slides, fits each to a fixed stage, and scales the stage to the window.
"use strict";

const ENLARGEMENTS = [1.24, 1.12];
const PICTURE_HEIGHTS = [540, 510, 480, 450, 420, 390];
// The last scale is the smallest that reads from the back of a room.
const SCALES = [0.96, 0.92, 0.88, 0.84, 0.8];

const stage = document.getElementById("stage");
const slides = groupCells();
let current = 0;

function groupCells() {
  let content;
  for (const cell of stage.querySelectorAll(".cell")) {
    if (!content || cell.dataset.slideType === "slide") {
      const slide = stage.appendChild(document.createElement("section"));
      slide.className = "slide";
      content = slide.appendChild(document.createElement("div"));
      content.className = "content";
    }
    content.append(cell);
  }
  return [...stage.querySelectorAll(".slide")];
}

// Text grows into spare room. On a full slide pictures give way first, then everything shrinks.
// What still does not fit scrolls.
function fit(slide) {
  const content = slide.firstElementChild;
  const fitsWith = ([pictureHeight, scale]) => {
    content.style.setProperty("--picture-height", `${pictureHeight}px`);
    content.style.setProperty("--scale", scale);
    slide.dataset.scale = scale;
    slide.classList.toggle("enlarged", scale > 1);
    slide.dataset.tooTall = Math.max(0, Math.floor(content.offsetHeight * scale - slide.offsetHeight));
    slide.dataset.tooWide = Math.max(0, content.scrollWidth - content.clientWidth - 1);
    return slide.dataset.tooTall === "0" && slide.dataset.tooWide === "0";
  };
  const fits = [
    ...(slide.querySelector("img, canvas") ? [] : ENLARGEMENTS.map((scale) => [0, scale])),
    ...PICTURE_HEIGHTS.map((height) => [height, 1]),
    ...SCALES.map((scale) => [PICTURE_HEIGHTS.at(-1), scale]),
  ].some(fitsWith);
  // A transform leaves the layout height as it was, which would scroll into blank space.
  content.style.marginBottom = `${content.offsetHeight * (slide.dataset.scale - 1)}px`;
  slide.classList.toggle("scrolls", !fits);
}

function show(index) {
  current = Math.max(0, Math.min(slides.length - 1, index));
  document.activeElement.blur();
  slides.forEach((slide, i) => slide.classList.toggle("current", i === current));
  for (const picture of slides[current].querySelectorAll(".output :is(img, canvas)")) {
    picture.ariaLabel = picture.alt = picture.closest(".cell").dataset.alt;
  }
  document.getElementById("position").textContent = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${current + 1}`);
  fit(slides[current]);
}

function showSlideInAddress() {
  show((parseInt(location.hash.slice(1)) || 1) - 1);
}

function scaleStage() {
  const scale = Math.min(innerWidth / stage.offsetWidth, innerHeight / stage.offsetHeight);
  stage.style.transform = `translate(-50%, -50%) scale(${scale})`;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = (by) => () => show(current + by);
  // Clickers send Page Up and Page Down, so those turn the slide whatever has the focus.
  const keys = { PageDown: step(1), PageUp: step(-1), Escape: () => event.target.blur() };
  if (!event.target.closest("input, select, textarea, [contenteditable=true]")) {
    Object.assign(keys, {
      ArrowRight: step(1),
      ArrowLeft: step(-1),
      Home: () => show(0),
      End: () => show(slides.length),
      f: toggleFullScreen,
    });
    if (!event.target.closest("button, summary")) keys[" "] = step(event.shiftKey ? -1 : 1);
  }
  if (!(event.key in keys)) return;
  event.preventDefault();
  event.stopPropagation();
  keys[event.key]();
}

slides.forEach((slide, index) => {
  // Maths, pictures and widgets arrive after the page does.
  new ResizeObserver(() => requestAnimationFrame(() => fit(slide))).observe(slide.firstElementChild);
  for (const details of slide.querySelectorAll("details:not(details details)")) {
    details.name = `slide-${index}`; // One is open at a time.
    details.addEventListener("toggle", () => {
      fit(slide);
      if (details.open) details.scrollIntoView({ block: "nearest" });
    });
  }
});
// Only this lesson is served, so a link to another file would lead nowhere.
for (const link of stage.querySelectorAll(".prose a[href]")) {
  if (link.origin === location.origin) link.removeAttribute("href");
  else link.target = "_blank";
}

// Voilà calls this once its theme is in place.
window.cellLoaded = true;
window.voila_finish = () => document.getElementById("starting")?.remove();

document.getElementById("previous").onclick = () => show(current - 1);
document.getElementById("next").onclick = () => show(current + 1);
addEventListener("keydown", onKey, true);
addEventListener("resize", scaleStage);
addEventListener("hashchange", showSlideInAddress);
scaleStage();
showSlideInAddress();
