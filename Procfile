worker: turntable serve
