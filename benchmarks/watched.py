"""The `turntable` command, printing each time that its event loop is held: `python -m benchmarks.watched serve`."""

import asyncio
import time

from bot.cli import main

TICK = 0.005


class Watching(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        loop = super().new_event_loop()

        def tick(then: float, spent: float) -> None:
            now, cpu = time.time(), time.thread_time()
            if now - then - TICK > 0.02:
                print(f"held {now} {now - then - TICK:.4f} {cpu - spent:.4f}", flush=True)
            loop.call_later(TICK, tick, now, cpu)

        loop.call_soon(tick, time.time(), time.thread_time())
        return loop


if __name__ == "__main__":
    asyncio.set_event_loop_policy(Watching())
    main()
