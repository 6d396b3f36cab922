"""The two ways to mark by hand: spreadsheets to hand out, and a page in the browser."""
