import type { ComponentChildren } from "preact";
import { dismiss, messages } from "../shell/notices.js";
import { Button } from "./controls.js";

export function Notice(props: { text: string; isError?: boolean; children?: ComponentChildren }) {
  const { text, isError = true, children } = props;
  return (
    <p class={isError ? "notice" : "notice offer"} role={isError ? "alert" : "status"}>
      <span class="grow">{text}</span>
      {children}
    </p>
  );
}

export function Messages() {
  return messages.value.map((message) => (
    <Notice key={message.text} text={message.text} isError={message.isError}>
      {message.action && (
        <Button
          onClick={() => {
            dismiss(message);
            message.action?.run();
          }}
        >
          {message.action.label}
        </Button>
      )}
      <Button onClick={() => dismiss(message)}>Dismiss</Button>
    </Notice>
  ));
}
