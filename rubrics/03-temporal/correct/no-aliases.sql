SELECT CAST(rate * amount AS DECIMAL(18, 6)) AS usd, order_id
FROM orders
LEFT OUTER JOIN rates FOR SYSTEM_TIME AS OF orders.order_time ON rates.currency = orders.currency;
