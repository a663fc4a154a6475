// SPDX-License-Identifier: MIT OR GPL-2.0
#include <linux/gpio/driver.h>
#include <linux/interrupt.h>
#include <linux/irq.h>
#include <linux/pinctrl/pinconf-generic.h>

#include "rig_link.h"

#define PINS 54
#define PULLED_UP_AT_RESET 9 /* GPIO 0 to 8 */

static struct gpio_chip chip;
static struct {
	bool output, high, pulled_up, grounded, unmasked;
	unsigned int edges;
} pins[PINS];

static int level(struct gpio_chip *unused, unsigned int pin)
{
	return pins[pin].output ? pins[pin].high : pins[pin].pulled_up && !pins[pin].grounded;
}

static void tell(unsigned int pin)
{
	u8 state[] = { pin, pins[pin].output && pins[pin].high };
	u64 now = ktime_get_ns();

	rig_send('G', &now, sizeof(now), state, sizeof(state));
}

static void set(struct gpio_chip *unused, unsigned int pin, int high)
{
	pins[pin].high = high;
	tell(pin);
}

static int make_input(struct gpio_chip *unused, unsigned int pin)
{
	pins[pin].output = false;
	tell(pin);
	return 0;
}

static int make_output(struct gpio_chip *unused, unsigned int pin, int high)
{
	pins[pin].output = true;
	set(&chip, pin, high);
	return 0;
}

static int direction(struct gpio_chip *unused, unsigned int pin)
{
	return pins[pin].output ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static void let_go(struct gpio_chip *unused, unsigned int pin)
{
	make_input(&chip, pin);
}

static int configure(struct gpio_chip *unused, unsigned int pin, unsigned long config)
{
	switch (pinconf_to_config_param(config)) {
	case PIN_CONFIG_BIAS_PULL_UP:
		pins[pin].pulled_up = true;
		return 0;
	case PIN_CONFIG_BIAS_PULL_DOWN:
	case PIN_CONFIG_BIAS_DISABLE:
		pins[pin].pulled_up = false;
		return 0;
	default:
		return -ENOTSUPP; /* a BCM2835 cannot debounce, so the kernel does */
	}
}

static void switched(const u8 *body, int size)
{
	unsigned int pin = body[0] % PINS;
	int before = level(&chip, pin), after;

	pins[pin].grounded = body[1];
	after = level(&chip, pin);
	if (after != before && pins[pin].unmasked &&
	    pins[pin].edges & (after ? IRQ_TYPE_EDGE_RISING : IRQ_TYPE_EDGE_FALLING))
		generic_handle_domain_irq(chip.irq.domain, pin);
}

static void mask(struct irq_data *irq)
{
	pins[irq->hwirq].unmasked = false;
	gpiochip_disable_irq(&chip, irq->hwirq);
}

static void unmask(struct irq_data *irq)
{
	gpiochip_enable_irq(&chip, irq->hwirq);
	pins[irq->hwirq].unmasked = true;
}

static int set_edges(struct irq_data *irq, unsigned int edges)
{
	pins[irq->hwirq].edges = edges;
	return 0;
}

static const struct irq_chip interrupts = {
	.name = KBUILD_MODNAME,
	.irq_mask = mask,
	.irq_unmask = unmask,
	.irq_set_type = set_edges,
	.flags = IRQCHIP_IMMUTABLE,
	GPIOCHIP_IRQ_RESOURCE_HELPERS,
};

static int probe(struct platform_device *device)
{
	for (int pin = 0; pin < PULLED_UP_AT_RESET; pin++)
		pins[pin].pulled_up = true;
	chip = (struct gpio_chip){
		.label = "pinctrl-bcm2835",
		.parent = &device->dev,
		.owner = THIS_MODULE,
		.base = -1,
		.ngpio = PINS,
		.get = level,
		.set = set,
		.direction_input = make_input,
		.direction_output = make_output,
		.get_direction = direction,
		.set_config = configure,
		.free = let_go,
	};
	gpio_irq_chip_set_chip(&chip.irq, &interrupts);
	chip.irq.handler = handle_simple_irq;
	rig_listen('g', switched);
	return devm_gpiochip_add_data(&device->dev, &chip, NULL);
}

RIG_DRIVER("rig,gpio", probe, "A Pi's GPIO chip, with its wires outside QEMU");
