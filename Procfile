worker: turntable serve --wait 120
