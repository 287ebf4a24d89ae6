SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
ASOF JOIN rates AS r ON o.currency = r.currency AND o.order_time >= r.update_time;
