import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "./style.css";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { createRoot } from "react-dom/client";
import { config } from "zod/v4/core";
import { App } from "./shell/App.tsx";
import { theme } from "./theme.ts";

// zod would otherwise try eval, which the page's policy forbids.
config({ jitless: true });

// A new address differs only in its token, and a browser does not load the page again for that.
addEventListener("hashchange", () => location.reload());

createRoot(document.getElementById("root")!).render(
  <MantineProvider theme={theme} forceColorScheme="dark">
    <Notifications position="top-center" limit={3} mt={64} />
    <App />
  </MantineProvider>,
);
