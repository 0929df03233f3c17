/// <reference types="vite/client" />
import { render } from "preact";
import { project } from "./project/project.js";
import { find, messageOf } from "./shared/dom.js";
import { listenForFiles } from "./shell/drops.js";
import { Header } from "./shell/header.js";
import { listenForUndo } from "./shell/keys.js";
import { inform } from "./shell/notices.js";
import { SaveProblems } from "./shell/save-problems.js";
import { LazyView, VIEW_NAMES } from "./shell/views.js";
import { Button } from "./ui/controls.js";
import { Messages, Notice } from "./ui/notice.js";

const root = find("studio");

function Studio() {
  return (
    <>
      <Header />
      <main>
        {VIEW_NAMES.map((name) => (
          <LazyView key={name} name={name} />
        ))}
      </main>
      <div class="notices floating">
        <SaveProblems />
        <Messages />
      </div>
    </>
  );
}

project.onOutsideChange = (paths) => inform(`Changed outside, and reloaded: ${paths.join(", ")}`);
addEventListener("beforeunload", (event) => {
  if (project.saver.unsaved.value.size > 0) event.preventDefault();
});
listenForFiles();
listenForUndo();

project.saver.open().then(
  () => render(<Studio />, root),
  (error) =>
    render(
      <Notice text={`The project cannot be opened: ${messageOf(error)}`}>
        <Button onClick={() => location.reload()}>Try again</Button>
      </Notice>,
      root,
    ),
);
