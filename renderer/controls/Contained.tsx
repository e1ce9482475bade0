import { IconAlertTriangle } from "@tabler/icons-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../core/errors.ts";
import { Notice } from "./Notice.tsx";

/** Keeps a part that fails from taking the window, and Stop, down with it. */
export class Contained extends Component<{ name: string; children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Notice icon={IconAlertTriangle} title={`${this.props.name} cannot be shown`}>
        {this.state.failure} Reload the page to try again. Nothing is lost.
      </Notice>
    );
  }
}
