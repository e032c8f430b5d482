// The pages in site/, as Astro compiled them with the package. Rendering them here, and not by `astro build`, spares
// every build the compiler, and lets the renderer choose which pages to render and in what order.
import { posix } from "node:path";
import type { APIContext, APIRoute, GetStaticPathsItem, SSRManifest } from "astro";
import { experimental_AstroContainer } from "astro/container";
import { NOT_FOUND_PAGE } from "./addresses.ts";

/** A file of the site, not yet made. */
export interface SitePage {
  file: string;
  /**
   * Its page's prop of this name. With one, a page promises to read nothing but that, the state's tables and the
   * ledger's files, and so can be kept from the last build. What depends on the clock goes in `given`.
   */
  given: unknown;
  render(): Promise<Buffer>;
}

interface Template {
  default: Parameters<experimental_AstroContainer["renderToResponse"]>[0];
  GET?: APIRoute;
  getStaticPaths?(): GetStaticPathsItem[];
  /** For a template that makes one page, and so has no props. */
  given?: unknown;
}

export async function allPages(): Promise<SitePage[]> {
  const { manifest }: { manifest: SSRManifest } = await import(
    new URL("../site/server/entry.mjs", import.meta.url).href
  );
  const container = await experimental_AstroContainer.create();
  const pages: SitePage[][] = [];
  for (const { routeData: route } of manifest.routes.filter(({ routeData }) => routeData.origin === "project")) {
    const template = (await (await manifest.pageMap?.get(route.component)?.())?.page()) as Template;
    const respond = (props: GetStaticPathsItem["props"]): Response | Promise<Response> =>
      template.GET?.({ props } as APIContext) ??
      container.renderToResponse(template.default, { props, partial: false });
    const paths = template.getStaticPaths?.() ?? [{ params: {}, props: { given: template.given } }];
    pages.push(
      paths.map(({ params, props }) => ({
        file:
          route.route === "/404"
            ? NOT_FOUND_PAGE
            : posix.join(".", route.generate(params), template.GET ? "" : "index.html"),
        given: props?.given,
        render: async () => Buffer.from(await (await respond(props)).arrayBuffer()),
      })),
    );
  }
  return pages.flat();
}
