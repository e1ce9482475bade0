// The line straight to the control process. It works while the main process is frozen.
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { createStore } from "zustand/vanilla";
import type { ControlStatus } from "../../core/control/controller.ts";
import type { ControlReply, ControlRequest } from "../../core/control/protocol.ts";
import { spread } from "../../core/geometry/linear.ts";
import { api, links, useLink } from "./api.ts";
import { complain } from "./attempt.ts";

const RETRY_MS = 500;
/** A smaller change of a joint cannot be seen, and is not worth a frame. */
const VISIBLE_CHANGE = 3e-4;

/** The measured joints. They change 50 times a second, so they stay out of React. */
export const liveJoints = createStore<{ position: number[] }>(() => ({ position: [] }));

type Control = Partial<Omit<ControlStatus, "stop">> & { isOpen: boolean; stopReason?: string };

export const useControl = create<Control>(() => ({ isOpen: false }));

let socket: WebSocket | undefined;
let isStopOwed = false;

export function sendControl(request: ControlRequest): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** Goes by both lines. It is sent again on a new control socket until it has been acknowledged. */
export function stopRobot(): void {
  isStopOwed = true;
  sendControl({ type: "stop" });
  const viaApi = useLink.getState() === "up" ? api.robot.stop.mutate() : Promise.reject();
  viaApi.catch(() => {
    if (!useControl.getState().isOpen) complain("The stop could not be sent. Use the hardware emergency stop.");
  });
}

function receive(reply: ControlReply): void {
  if (reply.type === "stopped") isStopOwed = false;
  if (reply.type === "refused") complain(reply.reason);
  if (reply.type !== "state") return;
  const { stop, ...status } = reply.status;
  const control = { ...status, isOpen: true, stopReason: stop?.reason };
  if (!shallow(control, useControl.getState())) useControl.setState(control, true);
  const { position } = liveJoints.getState();
  if (position.length === 0 || spread(position, reply.position) > VISIBLE_CHANGE) {
    liveJoints.setState({ position: reply.position });
  }
}

function connect(port: number): void {
  socket = new WebSocket(links.control(port));
  socket.onopen = () => isStopOwed && sendControl({ type: "stop" });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    useControl.setState({ isOpen: false, owner: undefined });
    setTimeout(connect, RETRY_MS, port);
  };
}

/** An engine keeps its control port, also when the control process starts again. */
export function openControl(port: number): void {
  if (!socket) connect(port);
}
