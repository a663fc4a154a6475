// SPDX-License-Identifier: MIT OR GPL-2.0
#include <linux/i2c.h>

#include "rig_link.h"

static struct {
	u8 serial, error, data[U8_MAX];
} answer;
static u8 serial;
static DECLARE_COMPLETION(answered);

static void hear(const u8 *body, int size)
{
	if (body[0] != serial)
		return; /* its transfer has timed out */
	memcpy(&answer, body, min_t(int, size, sizeof(answer)));
	complete(&answered);
}

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		bool reads = message->flags & I2C_M_RD;
		u8 head[] = { ++serial, message->addr, message->len };

		if (reads && message->len > sizeof(answer.data))
			return -EINVAL;
		reinit_completion(&answered);
		if (reads)
			rig_send('R', head, 3, NULL, 0);
		else
			rig_send('W', head, 2, message->buf, message->len);
		if (!wait_for_completion_timeout(&answered, adapter->timeout))
			return -ETIMEDOUT;
		if (answer.error)
			return -answer.error;
		if (reads)
			memcpy(message->buf, answer.data, message->len);
	}
	return count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = functionality };
static struct i2c_adapter bus = {
	.owner = THIS_MODULE,
	.algo = &algorithm,
	.nr = 1,
	.name = "bcm2835 (i2c@7e804000)",
};

static int probe(struct platform_device *device)
{
	bus.dev.parent = &device->dev;
	bus.dev.of_node = device->dev.of_node;
	rig_listen('a', hear);
	return i2c_add_numbered_adapter(&bus);
}

RIG_DRIVER("rig,i2c", probe, "A Pi's I2C bus 1, with its wires outside QEMU");
