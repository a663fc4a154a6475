// SPDX-License-Identifier: MIT OR GPL-2.0
/* As on a Pi, the firmware's note of a dip is read and cleared every 2 s, and only the log keeps it. */
#include <linux/hwmon.h>
#include <linux/workqueue.h>

#include "rig_link.h"

static struct device *sensor;
static struct delayed_work polling;
static atomic_t dipped;
static bool alarm;

static void dip(const u8 *body, int size)
{
	atomic_set(&dipped, 1);
}

static void poll(struct work_struct *work)
{
	bool before = alarm;

	alarm = atomic_xchg(&dipped, 0);
	if (alarm && !before)
		dev_crit(sensor, "Undervoltage detected!\n");
	if (before && !alarm)
		dev_info(sensor, "Voltage normalised\n");
	schedule_delayed_work(&polling, 2 * HZ);
}

static umode_t mode(const void *data, enum hwmon_sensor_types type, u32 attribute, int channel)
{
	return 0444;
}

static int read(struct device *device, enum hwmon_sensor_types type, u32 attribute, int channel, long *value)
{
	*value = alarm;
	return 0;
}

static const struct hwmon_ops operations = { .is_visible = mode, .read = read };
static const struct hwmon_channel_info *const channels[] = { HWMON_CHANNEL_INFO(in, HWMON_I_LCRIT_ALARM), NULL };
static const struct hwmon_chip_info description = { .ops = &operations, .info = channels };

static int probe(struct platform_device *device)
{
	sensor = devm_hwmon_device_register_with_info(&device->dev, "rpi_volt", NULL, &description, NULL);
	if (IS_ERR(sensor))
		return PTR_ERR(sensor);
	rig_listen('v', dip);
	INIT_DELAYED_WORK(&polling, poll);
	schedule_delayed_work(&polling, 2 * HZ);
	return 0;
}

RIG_DRIVER("rig,volt", probe, "A Pi's under-voltage alarm, raised from outside QEMU");
