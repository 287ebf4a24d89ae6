import type { Context, Operator } from 'rowkind';

interface Tables {
  orders: { order_id: number; product: string; order_time: number };
  prices: { product: string; price: number; effective_from: number };
}

interface Book {
  prices: Map<number, number>;
  orders: Tables['orders'][];
}

function open(ctx: Context): Book {
  return ctx.valueState<Book>('book').value() ?? { prices: new Map(), orders: [] };
}

/** When an order is due, or a price replaces the oldest one. */
function nextDue({ orders, prices }: Book): number {
  const replacements = [...prices.keys()].slice(1);
  return Math.min(...orders.map((order) => order.order_time), ...replacements);
}

function close(book: Book, ctx: Context): void {
  ctx.valueState<Book>('book').update(book);
  if (Number.isFinite(nextDue(book))) ctx.registerEventTimeTimer(nextDue(book));
}

// As Flink's own temporal join does: one timer for each key, which does all that is due.
export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    const book = open(ctx);
    ctx.deleteEventTimeTimer(nextDue(book));
    if (table === 'prices') book.prices.set(row.effective_from, row.price);
    else book.orders.push(row);
    close(book, ctx);
  },

  onTimer(_time, ctx) {
    const book = open(ctx);
    const starts = [...book.prices.keys()];
    const startAsOf = (time: number) => Math.max(...starts.filter((from) => from <= time));
    for (const { order_id, order_time } of book.orders) {
      if (order_time <= ctx.currentWatermark) ctx.collect({ order_id, price: book.prices.get(startAsOf(order_time)) });
    }
    book.orders = book.orders.filter((order) => order.order_time > ctx.currentWatermark);
    const oldestNeeded = startAsOf(ctx.currentWatermark);
    for (const from of starts) if (from < oldestNeeded) book.prices.delete(from);
    close(book, ctx);
  },
} satisfies Operator<Tables>;
