packages: [next, "@sveltejs/kit", astro]
files:
  - {file: '(?:^|/)pages/(api/.*)\.[jt]s$'}
  - {file: '(?:^|/)app/(.*?)/?route\.[jt]s$'}
  - {file: '(?:^|/)routes/(.*?)/?\+server\.[jt]s$'}
examples:
  - code:
      app/(shop)/cart/route.js: |
        import { getServerSession } from "next-auth";
        import { NextResponse } from "next/server";
        export async function POST(request) {
          if (!(await getServerSession())) return NextResponse.error();
        }
      pages/api/stock/index.js: |
        export default function stock(req, res) {}
    routes:
      - POST /cart getServerSession
      - ANY /api/stock
  - code:
      src/routes/cart/+server.js: |
        import { error } from "@sveltejs/kit";
        export function DELETE(event) {
          if (!event.locals.user) throw error(401);
        }
    routes:
      - DELETE /cart event.locals.user
