// SPDX-License-Identifier: MIT OR GPL-2.0
#include <linux/pwm.h>

#include "rig_link.h"

#define CHANNELS 2

static int apply(struct pwm_chip *chip, struct pwm_device *channel, const struct pwm_state *state)
{
	u64 setting[] = { ktime_get_ns(), channel->hwpwm, state->period, state->duty_cycle, state->enabled };

	rig_send('P', setting, sizeof(setting), NULL, 0);
	return 0;
}

static const struct pwm_ops operations = { .apply = apply };

static int probe(struct platform_device *device)
{
	struct pwm_chip *chip = devm_pwmchip_alloc(&device->dev, CHANNELS, 0);

	if (IS_ERR(chip))
		return PTR_ERR(chip);
	chip->ops = &operations;
	rig_send('M', NULL, 0, NULL, 0);
	return devm_pwmchip_add(&device->dev, chip);
}

RIG_DRIVER("rig,pwm", probe, "A Pi's PWM, with its wires outside QEMU");
