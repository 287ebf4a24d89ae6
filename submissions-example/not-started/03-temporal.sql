-- Each order with the rate of its currency. Which rate, though?
SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
LEFT JOIN rates AS r ON o.currency = r.currency;
